package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// signalEcho is how long a further signal counts as the first: git passes on the Ctrl-C that the terminal sent to both.
const signalEcho = 2 * time.Second

var errInterrupted = errors.New("interrupted; the same command goes on from here")

// untilSignal returns a context that Ctrl-C ends. A second Ctrl-C is a kill, which must be safe too.
func untilSignal(parent context.Context) (ctx context.Context, release func()) {
	ctx, release = signal.NotifyContext(parent, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, func() { time.AfterFunc(signalEcho, release) })
	return ctx, release
}
