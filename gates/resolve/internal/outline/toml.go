package outline

import (
	"regexp"
	"strings"
)

var tomlLabel = regexp.MustCompile(`(?m)^(?:name|id)\s*=\s*(.*)$`)

// readTOML uses Python's tokens: comments, strings and brackets are written alike.
func readTOML(text string) (List, bool) {
	c, ok := newCode("data.py", text, 0, len(text))
	if !ok {
		return List{}, false
	}
	c.isData = true
	flat := c.list(group{scope: settings, to: len(c.Tokens), end: len(text)}).Entries
	for i := range flat {
		if !strings.HasPrefix(flat[i].Text, "[") {
			continue
		}
		name := strings.Trim(flat[i].Text, "[] ")
		flat[i].level = 1 + strings.Count(name, ".")
		flat[i].Kind = Section
		flat[i].Names = []string{"[" + name + "]"}
		flat[i].numbered = ""
		flat[i].SortKey = ""
		if strings.HasPrefix(flat[i].Text, "[[") {
			nameTableInArray(text, flat, i, name)
		}
	}
	return newList(text, 0, len(text), nest(text, flat)), true
}

// nameTableInArray tells the tables of one [[array]] apart by what they hold.
func nameTableInArray(text string, flat []Entry, at int, array string) {
	end := at + 1
	for end < len(flat) && !strings.HasPrefix(flat[end].Text, "[") {
		end++
	}
	table := &flat[at]
	table.Names = nil
	body := text[table.start:flat[end-1].end]
	table.Label = body
	if match := tomlLabel.FindStringSubmatch(body); match != nil {
		table.Label = array + " " + match[1]
	}
	if isSequence(array) {
		table.Kind = Ordered
	}
}
