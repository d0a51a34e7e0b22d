package speckit

import (
	"strings"

	"gitgm/prd/internal/label"
	"gitgm/prd/lazy"
	"gitgm/prd/prose"
)

// idForm is a task's id: T012, T045a, T-012, T012.1, T012-FIX.
const idForm = `T-?\d+(?:\.\d+)*(?:[A-Za-z]\d?|-[A-Z]{2,}|-[A-Za-z]|-\d)?`

var (
	// leadingID takes an id with the emphasis and the punctuation around it. "T001-T005" and "T001, T002" are none.
	leadingID = lazy.Pattern("^(?:(?i:task) )?[*_`\\[]*(" + idForm + ")(?:[*_`~\\]]*(?:[:.)]?[*_`]*(?:\\s|$)|[:：])|[*_`\\]]+|(\\[))")
	// leadingTag takes a tag such as [US1], but no link, and no first part of a path.
	leadingTag = lazy.Pattern("^[*_`]*\\\\?\\[([^\\[\\]]{0,40}?)\\\\?\\][*_`]*(?:[:：]|\\s|$|(\\[|[^\\x00-\\x7f]))")
	// filler is what may stand between the markers: emphasis that opens, a dash, a sign of status.
	filler = lazy.Pattern(`^(?:\s|~~|[:：–—]|- |[\p{So}\x{fe0f}])+`)
)

// title is a task's line, taken apart.
type title struct {
	id       string
	parallel bool
	// tags are the other markers, such as US1, without their brackets.
	tags []string
	// lead is a tag before the id that is no label, and so stands for a box: "[DONE] T012".
	lead    string
	subject string
}

// parseTitle takes the id and the tags off the start of a text, in whatever order they come.
func parseTitle(text string) title {
	var t title
	rest := text
	for {
		rest = rest[len(filler().FindString(rest)):]
		if match := leadingID().FindStringSubmatch(rest); match != nil && t.id == "" {
			t.id = match[1]
			rest = rest[len(match[0])-len(match[2]):]
			continue
		}
		match := leadingTag().FindStringSubmatch(rest)
		if match == nil {
			break
		}
		t.addTag(strings.TrimSpace(match[1]))
		rest = rest[len(match[0])-len(match[2]):]
	}
	markers := text[:len(text)-len(rest)]
	// Emphasis that opened before the id closes in the subject.
	for _, mark := range []string{"**", "~~"} {
		if strings.Contains(markers, mark) && strings.Count(rest, mark)%2 == 1 {
			rest = strings.Replace(rest, mark, "", 1)
		}
	}
	if before, found := strings.CutSuffix(rest, "[P]"); found {
		t.parallel = true
		rest = before
	}
	t.subject = prose.OneLine(rest)
	return t
}

func (t *title) addTag(tag string) {
	if strings.EqualFold(tag, "P") {
		t.parallel = true
		return
	}
	if _, isLabel := label.Parse(tag); !isLabel && t.id == "" {
		t.lead = "[" + tag + "]"
	}
	t.tags = append(t.tags, tag)
}
