package data

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/words"
)

var (
	// idKeys each identify a record, in any list.
	idKeys = []string{"id", "ID", "Id", "_id", "idx", "uid", "uuid", "slug"}
	// nameKeys identify a record that has no id, the most telling first.
	nameKeys = []string{"name", "Name", "key", "Key", "identity", "code", "path"}
)

const (
	// editionKeys tell apart the records that rightly share an id.
	editionKeys language.Words = "version source locale lang language"
	// conditionKeys tell apart those that rightly share a name, too.
	conditionKeys language.Words = `in kind type namespace scope group method os arch platform target env environment
		marker markers extra extras when if condition mode context operator effect`
	// runWords end the name of a list that is run, passed on or printed, so that an entry may well come again.
	runWords language.Words = `step steps stages phases pipeline chain sequence tasks actions args argv arguments options flags
		cmd cmds command commands runcmd entrypoint script scripts run install exec
		lines rows data values output stdout stderr expected events messages history log`
)

// identity gives what no two entries of a list should share, and words for it. An entry that has none gives "".
type identity func(entry *node) (key, label string)

// streamIdentities are for the lines of JSON Lines, and the documents of YAML.
var streamIdentities = append(byEachID(), byResource)

// identitiesIn picks what counts as the same entry in a list. The name is empty for a row of another list.
func identitiesIn(n *node, name string) []identity {
	identities := byEachID()
	if len(n.children) < 2 || name == "" || isRun(name) || slices.ContainsFunc(n.children, isPositional) {
		return identities
	}
	return append(identities, byValue)
}

func isRun(name string) bool {
	parts := words.Split(name)
	return len(parts) > 0 && runWords.Has(strings.ToLower(parts[len(parts)-1]))
}

// isPositional spots an entry which shows that places count in its list: an option of a command,
// a pattern that takes back those before it, a number or a blank.
func isPositional(entry *node) bool {
	if entry.kind == word {
		return entry.text == "" || entry.text[0] == '-' || entry.text[0] == '!'
	}
	return entry.kind == constant
}

func byEachID() []identity {
	identities := make([]identity, len(idKeys))
	for i, key := range idKeys {
		identities[i] = func(entry *node) (string, string) { return byField(entry, key, editionKeys.Has) }
	}
	return identities
}

// byValue identifies a string by itself, and a record that has no id by its name, or else by all that it holds.
func byValue(entry *node) (key, label string) {
	if entry.kind == word {
		return entry.text, entry.text
	}
	if entry.kind != mapping || len(entry.children) == 0 || firstOf(entry, idKeys) != "" {
		return "", ""
	}
	if name := firstOf(entry, nameKeys); name != "" {
		return byField(entry, name, func(key string) bool { return editionKeys.Has(key) || conditionKeys.Has(key) })
	}
	first := entry.children[0]
	return fmt.Sprint("\x00", entry.digest()), strings.TrimSpace(first.key + " " + first.text)
}

// byField identifies a record by one field, together with those that qualify it.
func byField(entry *node, field string, qualifies func(key string) bool) (key, label string) {
	value := entry.scalar(field)
	if value == "" {
		return "", ""
	}
	var qualifiers uint64
	for _, member := range entry.children {
		if qualifies(member.key) {
			qualifiers += member.digest()
		}
	}
	label = strings.TrimSpace(value + " " + entry.scalar("version"))
	if entry.member(field).kind == constant {
		label = field + " " + label
	}
	return fmt.Sprint(field, "\x00", value, "\x00", qualifiers), label
}

// byResource identifies a Kubernetes object.
func byResource(entry *node) (key, label string) {
	metadata := entry.member("metadata")
	if entry.scalar("kind") == "" || metadata.scalar("name") == "" {
		return "", ""
	}
	label = entry.scalar("kind") + "/" + metadata.scalar("name")
	return entry.scalar("apiVersion") + " " + metadata.scalar("namespace") + " " + label, label
}

// firstOf returns the first of the keys for which a record has a scalar, or "".
func firstOf(record *node, keys []string) string {
	for _, key := range keys {
		if record.scalar(key) != "" {
			return key
		}
	}
	return ""
}

// labelOf names an entry as a step of a path, or returns "".
func labelOf(entry *node) string {
	if _, label := byResource(entry); label != "" {
		return label
	}
	field := firstOf(entry, slices.Concat(idKeys, nameKeys))
	if field == "" {
		return ""
	}
	return entry.scalar(field)
}

// repeat is an entry with the identity of an earlier one.
type repeat struct {
	entry, twin *node
	label       string
}

// repeatsAmong returns none if an entry stands three times. A merge only doubles, so that list repeats on purpose.
func repeatsAmong(entries []*node, identify identity) []repeat {
	var repeats []repeat
	holders := map[string][]*node{}
	for _, entry := range entries {
		key, label := identify(entry)
		if key == "" {
			continue
		}
		holders[key] = append(holders[key], entry)
		switch len(holders[key]) {
		case 2:
			repeats = append(repeats, repeat{entry: entry, twin: holders[key][0], label: label})
		case 3:
			return nil
		}
	}
	return repeats
}
