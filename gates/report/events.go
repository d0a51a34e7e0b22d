package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"gitgm/gates/ledger"
)

// maxDetail is how many characters of one value a line of the log shows. JSON has them all.
const maxDetail = 100

// unshown are the keys that have a column of their own, or that only programs read.
var unshown = []string{"v", "id", "time", "type", "lane", "lane_id", "lane_mark", "subject_mark", "files_mark", "ends"}

// Events lists events of any type, one to a line.
func Events(events []ledger.Line) string {
	var rows [][]string
	for _, event := range events {
		rows = append(rows, []string{event.Time.Local().Format("2006-01-02 15:04"), event.Type, cmp.Or(event.Lane, "-"), details(event.JSON)})
	}
	return Table(rows)
}

// details spells an event's own keys in their stored order.
func details(event []byte) string {
	var parts []string
	decoder := json.NewDecoder(bytes.NewReader(event))
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		token, _ := decoder.Token()
		var value json.RawMessage
		err = decoder.Decode(&value)
		key, _ := token.(string)
		if text := detail(value); text != "" && !slices.Contains(unshown, key) {
			parts = append(parts, key+"="+text)
		}
	}
	return strings.Join(parts, " ")
}

func detail(value json.RawMessage) string {
	text := string(value)
	switch {
	case slices.Contains([]string{"null", "[]", "{}", `""`}, text):
		return ""
	case strings.HasPrefix(text, `"`) && !strings.ContainsAny(text, ` \`):
		text = strings.Trim(text, `"`)
	}
	if isObjectID := (len(text) == 40 || len(text) == 64) && strings.Trim(text, "0123456789abcdef") == ""; isObjectID {
		return text[:8]
	}
	if letters := []rune(text); len(letters) > maxDetail {
		return string(letters[:maxDetail]) + "…"
	}
	return text
}
