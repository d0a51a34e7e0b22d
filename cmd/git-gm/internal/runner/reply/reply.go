// Package reply finds an agent's report in what it prints.
package reply

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
	"sync"
)

const (
	// maxLine holds a client's whole answer as one line of JSON.
	maxLine = 256 << 10
	// MaxBody is how much of a report is kept.
	MaxBody = 16 << 10
	// MaxText is how much of the end of all output is kept.
	MaxText = 64 << 10
)

// Reply is the last report in an agent's output.
type Reply struct {
	Kind Kind
	// Body is what follows the heading, and Text the end of all that the agent said.
	Body, Text string
	// Unknown is the heading of a report that was not understood. Kind is then Silent.
	Unknown string
}

// Reader finds a Reply in a stream of any size.
type Reader struct {
	Known Headings

	line, body, text []byte
	kind             Kind
	// title is the heading of the last report, understood or not.
	title string
	code  fence
}

func (r *Reader) Write(p []byte) (int, error) {
	rest := p
	// A flood of plain lines is not worth reading one by one.
	first := bytes.IndexByte(p, '\n') + 1
	last := bytes.LastIndexByte(p, '\n') + 1
	if first < last && r.canSkim(p[first:last]) {
		r.read(p[:first])
		if r.canSkim(nil) {
			r.keepText(p[first:last])
			first = last
		}
		rest = p[first:]
	}
	r.read(rest)
	return len(p), nil
}

// canSkim reports whether whole lines can neither open a report nor belong to one.
func (r *Reader) canSkim(lines []byte) bool {
	for _, mark := range []byte("#{`~\x1b\r") {
		if bytes.IndexByte(lines, mark) >= 0 {
			return false
		}
	}
	return r.kind == Silent || len(r.body) >= MaxBody
}

func (r *Reader) read(p []byte) {
	for part := range bytes.Lines(p) {
		r.line = append(r.line, part[:min(len(part), maxLine-len(r.line))]...)
		if part[len(part)-1] == '\n' {
			r.endLine()
		}
	}
}

// Reply ends the stream.
func (r *Reader) Reply() Reply {
	r.endLine()
	clean := func(text []byte) string { return strings.TrimSpace(strings.ToValidUTF8(string(text), "")) }
	said := Reply{Kind: r.kind, Body: clean(r.body), Text: clean(r.text[max(0, len(r.text)-MaxText):])}
	said.Kind = said.withStatus()
	if said.Kind == Silent {
		said.Unknown = clean([]byte(r.title))
	}
	return said
}

// withStatus lets a review's Status line decide its kind, or contradict a heading of success.
func (r Reply) withStatus() Kind {
	status, _ := r.Field("status")
	kind, known := statuses[strings.ToLower(strings.Trim(status, ornaments))]
	if r.Kind == ByStatus || r.Kind == Complete && known {
		return kind
	}
	return r.Kind
}

var escapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`) })

func (r *Reader) endLine() {
	line := bytes.TrimRight(r.line, "\r\n")
	r.line = r.line[:0]
	if bytes.IndexByte(line, 0x1b) >= 0 {
		line = escapes().ReplaceAll(line, nil)
	}
	if answer := answerIn(line); answer != "" {
		// Each message is a text of its own.
		r.code = fence{}
		for inner := range strings.Lines(answer) {
			r.take([]byte(strings.TrimRight(inner, "\r\n")))
		}
		r.code = fence{}
		return
	}
	r.take(line)
}

func (r *Reader) keepText(text []byte) {
	r.text = append(r.text, text...)
	if len(r.text) > 2*MaxText {
		r.text = append(r.text[:0], r.text[len(r.text)-MaxText:]...)
	}
}

func (r *Reader) take(line []byte) {
	r.keepText(line)
	r.text = append(r.text, '\n')
	r.code.read(string(line))
	if !r.code.isOpen() {
		h := parseHeading(string(line))
		kind, remark := r.Known.match(h)
		// Bad news stands until a known heading replaces it.
		isBadNews := r.kind != Silent && r.kind != Complete && r.kind != ByStatus
		if kind != Silent || !isBadNews && h.isVerdict() {
			r.kind = kind
			r.title = strings.Repeat("#", h.level) + " " + h.title
			r.body = r.body[:0]
			line = []byte(remark)
		}
	}
	if room := MaxBody - len(r.body); r.kind != Silent && room > 0 {
		r.body = append(append(r.body, line[:min(len(line), room-1)]...), '\n')
	}
}

// answerIn returns the agent's own words, when a line is one of the JSON events in which a client wraps them.
func answerIn(line []byte) string {
	var event struct {
		Result, Response string
		Item             struct{ Type, Text string }
	}
	if !bytes.HasPrefix(line, []byte("{")) || json.Unmarshal(line, &event) != nil {
		return ""
	}
	if event.Item.Type == "agent_message" {
		return event.Item.Text
	}
	return cmp.Or(event.Result, event.Response)
}
