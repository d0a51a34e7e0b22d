package parsed

import "strings"

// Section is one field of a tracker's task, as a part of the item's Text.
type Section struct {
	// Title may be empty.
	Title, Text string
}

// JoinSections makes one text of the sections that have any.
func JoinSections(sections ...Section) string {
	var parts []string
	for _, section := range sections {
		switch {
		case section.Text == "":
		case section.Title == "":
			parts = append(parts, section.Text)
		default:
			parts = append(parts, section.Title+":\n"+section.Text)
		}
	}
	return strings.Join(parts, "\n\n")
}
