package reply

import "strings"

// fence follows Markdown's code fences through a text.
type fence struct {
	// opener is the run of backticks or tildes that opened the present one.
	opener string
}

func (f *fence) isOpen() bool { return f.opener != "" }

func (f *fence) read(line string) {
	text := strings.TrimLeft(line, " \t")
	if !strings.HasPrefix(text, "```") && !strings.HasPrefix(line, "~~~") {
		return
	}
	info := strings.TrimLeft(text, text[:1])
	run := text[:len(text)-len(info)]
	switch {
	case f.isOpen():
		if strings.HasPrefix(run, f.opener) && strings.TrimSpace(info) == "" {
			f.opener = ""
		}
	case strings.ContainsAny(info, "`~^"), len(run) > len("~~~~") && run[0] == '~':
		// Code within a line, or what a compiler or a document underlines with.
	default:
		f.opener = run
	}
}
