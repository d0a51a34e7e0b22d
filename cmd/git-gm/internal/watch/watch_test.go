package watch

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"
)

func TestStreamTellsOnlyNews(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	script := []string{"a\n", "a\n", "fail", "fail", "a\n", "b\n", "b\n"}
	load := func(context.Context) (Render, error) {
		if len(script) == 0 {
			stop()
			return nil, ctx.Err()
		}
		text := script[0]
		script = script[1:]
		if text == "fail" {
			return nil, errors.New("locked\x1b[2J")
		}
		return func(int) string { return text }, nil
	}
	var out, failures strings.Builder
	if err := (Stream{Out: &out, Errors: &failures}).Run(ctx, load, time.Microsecond); err != nil {
		t.Fatal(err)
	}
	if want := "git gm: locked\\x1b[2J (trying again)\n"; out.String() != "a\na\nb\n" || failures.String() != want {
		t.Errorf("wrote %q, and the failures %q", &out, &failures)
	}
}

func TestViewFitsAnySize(t *testing.T) {
	v := &view{}
	v.resize(80, 24)
	v.show(reading{render: func(int) string { return "one\n\x1b[31m日本語の行\x1b[0m\nthree\nfour\n" }})
	plain := strings.NewReplacer("\x1b[H", "", "\x1b[2K", "", "\x1b[m", "", "\x1b[7m", "", "\r\n", "|")
	for _, step := range []struct {
		width, height int
		key, want     string
	}{
		{6, 3, "", "one|\x1b[31m日本…| line…"},
		{6, 3, "G", "three|four| line…"},
		{10, 5, "j", "one|\x1b[31m日本語の行\x1b[0m|three|four| watching…"},
		{1, 1, "G", "…"},
	} {
		v.resize(step.width, step.height)
		v.press(step.key)
		if got := plain.Replace(v.frame()); got != step.want {
			t.Errorf("%+v: got %q", step, got)
		}
	}
}
