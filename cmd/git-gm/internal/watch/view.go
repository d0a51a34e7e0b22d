package watch

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/report"
)

const ctrlC, ctrlD, ctrlBackslash = "\x03", "\x04", "\x1c"

// view is the part of a report that fits on the screen, above one line of its own.
type view struct {
	hasKeys       bool
	width, height int
	render        Render
	lines         []string
	top           int
	failure       error
}

func (v *view) resize(width, height int) (changed bool) {
	changed = width != v.width || height != v.height
	if changed {
		v.width = width
		v.height = height
		v.layOut()
	}
	return changed
}

// show takes in a reading. After a failure the last good report stays.
func (v *view) show(seen reading) {
	v.failure = seen.err
	if seen.render != nil {
		v.render = seen.render
		v.layOut()
	}
}

func (v *view) layOut() {
	v.lines = []string{"reading the repository…"}
	if v.render != nil {
		v.lines = strings.Split(strings.TrimRight(v.render(v.width), "\n"), "\n")
	}
	v.scroll(0)
}

func (v *view) room() int { return v.height - 1 }

func (v *view) scroll(by int) { v.top = max(0, min(v.top+by, len(v.lines)-v.room())) }

func (v *view) press(key string) (quit bool) {
	moves := map[string]int{
		"j": 1, "\x1b[B": 1, "\x1bOB": 1, "k": -1, "\x1b[A": -1, "\x1bOA": -1,
		" ": v.room(), "\x1b[6~": v.room(), "b": -v.room(), "\x1b[5~": -v.room(), "G": len(v.lines), "g": -len(v.lines),
	}
	v.scroll(moves[key])
	return slices.Contains([]string{"q", ctrlC, ctrlD, ctrlBackslash}, key)
}

// frame writes every line over the old one, since clearing the screen would flicker.
func (v *view) frame() string {
	shown := make([]string, v.room(), v.height)
	copy(shown, v.lines[v.top:])
	shown = append(shown, "\x1b[7m "+v.footer()+" ")
	for i, line := range shown {
		shown[i] = "\x1b[2K" + report.Clip(line, v.width) + "\x1b[m"
	}
	return "\x1b[H" + strings.Join(shown, "\r\n")
}

func (v *view) footer() string {
	if v.failure != nil {
		return "trying again: " + report.Plain(strings.Join(strings.Fields(v.failure.Error()), " "))
	}
	parts := []string{"watching"}
	if len(v.lines) > v.room() {
		parts[0] = fmt.Sprintf("lines %d-%d of %d", v.top+1, v.top+v.room(), len(v.lines))
		if v.hasKeys {
			parts = append(parts, "arrows scroll")
		}
	}
	return strings.Join(append(parts, "Ctrl-C quits"), " · ")
}
