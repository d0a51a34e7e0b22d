package label

import (
	"strings"

	"gitgm/gitops/alnum"
	"gitgm/prd/prose"
)

// Title is a box's text or a heading, taken apart.
type Title struct {
	// Labels holds the label that it opens with, and any that stands in brackets after it.
	Labels []Label
	// Tags are the other labels in square brackets, such as [US1], which many items may share.
	Tags []Label
	// Words is the text after the label and its tags.
	Words string
}

// spaced parts the signs that join a label to what follows it.
var spaced = strings.NewReplacer("][", "] [", "—", " — ", "–", " – ")

// ParseTitle takes the labels and the tags off the start of a text.
func ParseTitle(text string) Title {
	var t Title
	fields := strings.Fields(spaced.Replace(prose.Plain(text)))
	for len(fields) > 0 {
		l, used := Leading(fields)
		isTag := strings.HasPrefix(fields[0], "[") && strings.HasSuffix(strings.TrimRight(fields[0], ":"), "]")
		hasOwnLabel := len(t.Labels) > 0 && !t.Labels[0].IsBare()
		switch {
		case used > 0 && isTag && len(t.Labels) > 0:
			t.Tags = append(t.Tags, l)
		case used > 0 && (!hasOwnLabel || strings.HasSuffix(fields[used-1], ":")):
			t.Labels = append(t.Labels, l)
		case isTag || !strings.ContainsFunc(fields[0], alnum.Is):
			used = 1
		default:
			t.Words = strings.Join(fields, " ")
			return t.withBracketedLabels()
		}
		fields = fields[used:]
	}
	return t
}

func (t Title) withBracketedLabels() Title {
	if !strings.ContainsAny(t.Words, "([{") {
		return t
	}
	for _, remark := range prose.Bracketed().FindAllString(t.Words, -1) {
		if l, ok := Parse(remark); ok {
			t.Tags = append(t.Tags, l)
		}
	}
	return t
}

// Opening returns the label that a text opens with, as it is written, or "".
func Opening(text string) string {
	fields := strings.Fields(spaced.Replace(prose.Plain(text)))
	if len(fields) == 0 {
		return ""
	}
	_, used := Leading(fields)
	return strings.Join(fields[:used], " ")
}
