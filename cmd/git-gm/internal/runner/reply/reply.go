// Package reply finds an agent's report in what it prints.
package reply

import (
	"bytes"
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Kind is what a report's heading says.
type Kind string

// The kinds of report.
const (
	Silent     Kind = ""
	Complete   Kind = "complete"
	Checkpoint Kind = "checkpoint"
	Blocked    Kind = "blocked"
	// Faults is a review that found something wrong.
	Faults Kind = "faults"
)

const (
	// maxLine holds a client's whole answer as one line of JSON.
	maxLine = 256 << 10
	// MaxBody is how much of a report is kept.
	MaxBody = 16 << 10
	// MaxText is how much of the end of all output is kept.
	MaxText = 64 << 10
)

// endings are the last words of the headings that open a report.
var endings = []struct {
	words string
	kind  Kind
}{
	{"CHECKPOINT REACHED", Checkpoint}, {"CHECKPOINT", Checkpoint},
	{"COMPLETE", Complete}, {"COMPLETED", Complete}, {"PASSED", Complete},
	{"BLOCKED", Blocked},
	{"ISSUES FOUND", Faults}, {"GAPS FOUND", Faults},
}

var negations = []string{"NOT", "NO", "PARTIALLY", "PARTLY", "ALMOST"}

// KindOf says which report a line opens, if any: "## TASK COMPLETE", "## BLOCKED: no key".
func KindOf(line string) Kind {
	kind, _ := heading(line)
	return kind
}

func heading(line string) (kind Kind, remark string) {
	title, ok := strings.CutPrefix(strings.TrimLeft(line, " \t\uFEFF"), "## ")
	if !ok {
		return Silent, ""
	}
	words := strings.Fields(title)
	bare := make([]string, len(words))
	for i, word := range words {
		bare[i] = strings.Trim(word, "*_`.:!,()")
		said := " " + strings.Join(bare[max(0, i-1):i+1], " ")
		if i+1 < len(words) && strings.HasPrefix(words[i+1], "REACHED") {
			continue
		}
		for _, ending := range endings {
			if !strings.HasSuffix(said, " "+ending.words) {
				continue
			}
			before := i - strings.Count(ending.words, " ") - 1
			negated := before >= 0 && slices.Contains(negations, strings.ToUpper(bare[before]))
			switch {
			case negated && ending.kind == Faults:
				return Complete, ""
			case negated:
				return Silent, ""
			case ending.kind == Checkpoint && i+1 < len(words) && strings.HasPrefix(words[i+1], "COMPLETE"):
			default:
				return ending.kind, strings.TrimLeft(strings.Join(words[i+1:], " "), "-–—: ")
			}
		}
	}
	return Silent, ""
}

// Reply is the last report in an agent's output.
type Reply struct {
	Kind Kind
	// Body is what follows the heading, and Text the end of all that the agent said.
	Body, Text string
}

// Reader finds a Reply in a stream of any size.
type Reader struct {
	line, body, text []byte
	kind             Kind
}

func (r *Reader) Write(p []byte) (int, error) {
	rest := p
	// A flood of plain lines is not worth reading one by one.
	if first, last := bytes.IndexByte(p, '\n')+1, bytes.LastIndexByte(p, '\n')+1; first < last && r.canSkim(p[first:last]) {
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
	for _, mark := range []byte("#{\x1b\r") {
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
	return Reply{Kind: r.kind, Body: clean(r.body), Text: clean(r.text[max(0, len(r.text)-MaxText):])}
}

var escapes = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;?]*[A-Za-z]`) })

func (r *Reader) endLine() {
	line := bytes.TrimRight(r.line, "\r\n")
	r.line = r.line[:0]
	if bytes.IndexByte(line, 0x1b) >= 0 {
		line = escapes().ReplaceAll(line, nil)
	}
	if answer := answerIn(line); answer != "" {
		for inner := range strings.Lines(answer) {
			r.take([]byte(strings.TrimRight(inner, "\r\n")))
		}
		return
	}
	r.take(line)
}

func (r *Reader) keepText(text []byte) {
	if r.text = append(r.text, text...); len(r.text) > 2*MaxText {
		r.text = append(r.text[:0], r.text[len(r.text)-MaxText:]...)
	}
}

// isAside knows a heading within a report, such as "## Self-Check: PASSED", which must not replace it.
func (r *Reader) isAside(title string) bool {
	return r.kind != Silent && strings.Contains(title, "PASSED") && !strings.Contains(title, "VERIFICATION PASSED") && !strings.Contains(title, "## CHECK PASSED")
}

func (r *Reader) take(line []byte) {
	r.keepText(line)
	r.text = append(r.text, '\n')
	if bytes.Contains(line, []byte("## ")) {
		title := string(line[:min(len(line), 1<<10)])
		if kind, remark := heading(title); kind != Silent && (kind != Complete || !r.isAside(title)) {
			r.kind, r.body, line = kind, r.body[:0], []byte(remark)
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
