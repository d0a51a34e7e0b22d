package record

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/planpath"
	"gitgm/prd/internal/statusword"
	"gitgm/prd/prose"
)

// Item reads an item from its keys. The caller says where it stands.
func Item(n *doc.Node) *parsed.Item {
	r := Of(n)
	item := &parsed.Item{
		Item: prd.Item{
			ID:        r.Text(IDKeys...),
			Subject:   r.Text(SubjectKeys...),
			BlockedBy: r.Names(BlockedByKeys),
			Files:     planpath.Clean(r.paths(filesKeys)),
			Reads:     planpath.Clean(r.paths(readsKeys)),
			Resources: r.Names(resourcesKeys),
			Verify:    strings.Join(cmp.Or(r["verify"].Get("command", "cmd", "run"), r["verify"]).Strings(), "\n"),
			Category:  r.Text("category"),
			Text:      r.Text(textKeys...),
			Decisions: r["decisions"].Strings(),
			Formerly:  r["formerly"].Strings(),
			Wave:      r.Text("wave"),
		},
		Keys:       n,
		Blocking:   r.Names(blockingKeys),
		Aliases:    r.aliases(),
		ReplacedBy: r.Names(ReplacedByKeys),
		Replaces:   r.Names(replacesKeys),
	}
	for _, key := range acceptanceKeys {
		item.Acceptance = append(item.Acceptance, r[key].Strings()...)
	}
	r.readStatus(item)
	for _, key := range slices.Sorted(maps.Keys(r)) {
		readFlag(item, key, r[key])
	}
	if item.Subject == "" {
		item.Subject, _, _ = strings.Cut(item.Text, "\n")
	}
	if item.Text == item.Subject {
		item.Text = ""
	}
	item.Subject = prose.OneLine(item.Subject)
	return item
}

// readStatus reads an item's status, and the hold that it or a replacement gives.
func (r Record) readStatus(item *parsed.Item) {
	item.Status = prd.Pending
	if status := r.first(StatusKeys); status != nil {
		hold := prd.Hold{Word: status.String(), Line: status.Line}
		item.Status, hold.Reason = statusword.Parse(hold.Word)
		if hold.Reason != "" {
			item.Holds = append(item.Holds, parsed.StatusHold(hold))
			item.NoteReplacement(hold)
		}
	} else if statusword.IsYes(flagValue(r.first(DoneKeys))) {
		item.Status = prd.Completed
	}
	if len(r.Names(ReplacedByKeys)) > 0 {
		by := r.first(ReplacedByKeys)
		item.Inherit(prd.Hold{Reason: prd.Superseded, Word: "superseded by " + prose.OneLine(by.String()), Line: by.Line})
	}
}

// holdFlags hold an item as a key that is true, though they do not as the name of a list.
var holdFlags = []string{"skip", "defer", "hold", "held", "manual", "archived"}

// readFlag reads "deferred: true", "autonomous: false", and the waiver "backlog: false".
func readFlag(item *parsed.Item, key string, n *doc.Node) {
	value := flagValue(n)
	if value == "" {
		return
	}
	addHold := func(reason prd.HoldReason, released bool) {
		hold := prd.Hold{Reason: reason, Word: key + ": " + n.Text, Line: n.Line}
		item.Holds = append(item.Holds, parsed.Hold{Hold: hold, Release: doc.Field{Key: key, Value: released}})
	}
	switch {
	case statusword.IsNo(value) && key == "autonomous":
		addHold(prd.NeedsPerson, true)
	case statusword.IsNo(value) && prd.HoldReason(key).IsKnown():
		item.Waived = append(item.Waived, prd.HoldReason(key))
	case statusword.IsYes(value) && (statusword.HoldOfName(key) != "" || slices.Contains(holdFlags, key)):
		_, reason := statusword.Lookup(key)
		addHold(reason, false)
	}
}

// flagValue returns a value that is short enough to be a yes or a no, or "".
func flagValue(n *doc.Node) string {
	if n == nil || n.Kind != doc.Scalar || len(n.Text) > len(" false ") {
		return ""
	}
	return n.Text
}

// first returns the first value under the keys that is not empty, or nil.
func (r Record) first(keys []string) *doc.Node {
	for _, key := range keys {
		if r[key].String() != "" {
			return r[key]
		}
	}
	return nil
}
