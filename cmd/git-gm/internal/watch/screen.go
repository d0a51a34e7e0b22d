package watch

import (
	"context"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"
)

const (
	// The second screen, with no cursor. Leaving it brings back what the terminal showed.
	enterScreen = "\x1b[?1049h\x1b[?25l"
	leaveScreen = "\x1b[?25h\x1b[?1049l"
	// sizePause is how often the size is read. Windows has no signal for it.
	sizePause = 200 * time.Millisecond
)

// Screen keeps the report on a terminal until ctx ends or the reader quits.
func Screen(ctx context.Context, in, out *os.File, load Load, interval time.Duration) error {
	ctx, stop := context.WithCancel(ctx)
	readings := repeat(ctx, load, interval)
	defer drain(stop, readings)
	var keys <-chan string
	if saved, err := term.MakeRaw(int(in.Fd())); err == nil {
		defer func() { _ = term.Restore(int(in.Fd()), saved) }() // the terminal may be gone
		keys = readKeys(ctx, in)
	}
	_, err := io.WriteString(out, enterScreen)
	defer func() { _, _ = io.WriteString(out, leaveScreen) }()

	resize := time.NewTicker(sizePause)
	defer resize.Stop()
	v := &view{hasKeys: keys != nil}
	drawn := ""
	for err == nil {
		resized := v.resize(sizeOf(out))
		if frame := v.frame(); frame != drawn || resized {
			_, err = io.WriteString(out, frame)
			drawn = frame
		}
		select {
		case <-ctx.Done():
			return nil
		case seen := <-readings:
			v.show(seen)
		case key := <-keys:
			if quit := v.press(key); quit {
				return nil
			}
		case <-resize.C:
		}
	}
	return err
}

func sizeOf(out *os.File) (width, height int) {
	width, height, err := term.GetSize(int(out.Fd()))
	if err != nil || width <= 0 || height <= 0 {
		return 80, 24
	}
	return width, height
}

// readKeys sends each key that is typed. An arrow comes as its whole escape sequence.
func readKeys(ctx context.Context, in io.Reader) <-chan string {
	keys := make(chan string)
	go func() {
		buffer := make([]byte, 256)
		for {
			n, err := in.Read(buffer)
			if err != nil {
				return
			}
			for typed := string(buffer[:n]); typed != ""; {
				size := 1
				if strings.HasPrefix(typed, "\x1b[") || strings.HasPrefix(typed, "\x1bO") {
					size = 3 + strings.IndexFunc(typed[2:], func(r rune) bool { return r >= '@' })
				}
				select {
				case keys <- typed[:size]:
					typed = typed[size:]
				case <-ctx.Done():
					return
				}
			}
		}
	}()
	return keys
}
