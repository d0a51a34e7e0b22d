package report

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/ledger"
	"gitgm/gates/ledgersync"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
)

// maxDetail is how many characters of one value a line of the log shows. JSON has them all.
const maxDetail = 100

// unshown are the keys that have a column of their own, or that only programs read.
var unshown = []string{"v", "id", "time", "type", "lane", "lane_id", "lane_mark", "subject_mark", "files_mark", "work", "likeness", "was", "ends", "by", "settles", "command_mark", "command_digest", "command_committed"}

// Events lists events of any type, one to a line.
func Events(events []ledger.Line, opts Options) string {
	var rows [][]string
	for _, event := range events {
		rows = append(rows, []string{event.Time.Local().Format("2006-01-02 15:04"), event.Type, cmp.Or(event.Lane, "-"), details(event.JSON)})
	}
	return opts.Table(rows)
}

// details spells an event's own keys in their stored order.
func details(event []byte) string {
	var parts []string
	decoder := json.NewDecoder(bytes.NewReader(event))
	_, err := decoder.Token()
	for err == nil && decoder.More() {
		token, _ := decoder.Token() // after a failure, Decode fails too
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

// Synced tells what a sync moved, or lists what a dry run would publish.
func Synced(synced *ledgersync.Result, opts Options) string {
	sent := phrase.Count(len(synced.Events), "event")
	lines := []string{fmt.Sprintf("synced with %s: sent %s, received %d", synced.Remote, sent, synced.Received)}
	var listing string
	if synced.DryRun {
		listing = Events(synced.Events, opts)
		lines = []string{fmt.Sprintf("would send %s to %s, and receive %d", sent, synced.Remote, synced.Received)}
	}
	if synced.Warning != "" {
		lines = append(lines, synced.Warning)
	}
	for _, lost := range synced.Lost {
		lines = append(lines, fmt.Sprintf("%s; to choose another item: %s", lost, step.GM("plan", "next")))
	}
	return listing + Lines(lines...)
}

// Lines makes each text Plain, on a line of its own.
func Lines(texts ...string) string {
	var joined strings.Builder
	for _, text := range texts {
		joined.WriteString(Plain(text) + "\n")
	}
	return joined.String()
}
