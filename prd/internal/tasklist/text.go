package tasklist

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/prd/internal/doc"
)

// The most characters that an item repeats of the title, and of the details, of each task and heading above it.
const (
	longestTitle   = 300
	longestDetails = 4000
)

// Describe gives the task's item its text, which ends with a note, and the files that its work names.
// carried are the parents whose work it has to do as well. Of the others it tells only as context.
func (t *Task) Describe(note string, carried ...*Task) {
	var parts []string
	for _, parent := range carried {
		parts = append(parts, "This item includes the work of "+parent.name()+"\n"+parent.Details)
	}
	switch {
	case len(carried) == 0:
		parts = append(parts, t.Details)
	case t.Star() != nil:
		parts = append(parts, "You may leave out the optional "+t.name()+"\n"+t.Details)
	default:
		parts = append(parts, "Then comes "+t.name()+"\n"+t.Details)
	}
	t.Item.TakePathsFrom(t.Item.Subject + "\n" + paragraphs(parts))
	for _, above := range t.Ancestors() {
		if !slices.Contains(carried, above) {
			parts = append(parts, fmt.Sprintf("Part of %s\n%.*s", above.name(), longestDetails, above.Details))
		}
	}
	t.Item.Text = paragraphs(append(parts, placeOf(t), note))
}

// placeOf names the headings above a task, with what the nearest says of its tasks.
func placeOf(t *Task) string {
	headings := headingsAbove(t)
	if len(headings) == 0 {
		return ""
	}
	var titles []string
	for _, heading := range slices.Backward(headings) {
		titles = append(titles, fmt.Sprintf("%.*s", longestTitle, heading.Title))
	}
	var text strings.Builder
	text.WriteString("Listed under: " + strings.Join(titles, " > "))
	for _, line := range headings[0].Lines {
		if text.Len()+len(line.Text) > longestDetails {
			break
		}
		text.WriteString("\n" + line.Text)
	}
	return text.String()
}

// name is what a sentence calls the task.
func (t *Task) name() string {
	return fmt.Sprintf("%s: %.*s", strings.TrimSpace("task "+t.Number), longestTitle, t.Title)
}

// headingsAbove returns the headings that a task is under, the nearest first.
func headingsAbove(t *Task) []*doc.Section {
	var headings []*doc.Section
	for s := t.Section.Parent; s.Parent != nil; s = s.Parent {
		if s.Kind == doc.Heading {
			headings = append(headings, s)
		}
	}
	return headings
}

func paragraphs(texts []string) string {
	var kept []string
	for _, text := range texts {
		if text = strings.TrimSpace(text); text != "" {
			kept = append(kept, text)
		}
	}
	return strings.Join(kept, "\n\n")
}
