package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/urfave/cli/v2"
)

// signalEcho is how long a further signal counts as the first: git passes on the Ctrl-C that the terminal sent to both.
const signalEcho = 2 * time.Second

var errInterrupted = errors.New("interrupted; the same command goes on from here")

// untilInterrupted lets a command that never ends by itself clean up.
func untilInterrupted(c *cli.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(c.Context, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

// untilSignal is untilInterrupted, in which a second Ctrl-C is a kill. That must be safe too.
func untilSignal(c *cli.Context) (context.Context, context.CancelFunc) {
	ctx, release := untilInterrupted(c)
	context.AfterFunc(ctx, func() { time.AfterFunc(signalEcho, release) })
	return ctx, release
}
