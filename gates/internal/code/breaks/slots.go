package breaks

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Slot is a place in a series that a file takes by its content, and not by its name.
type Slot struct {
	Series Series
	// Value is the field's number, or the revision that a migration follows.
	Value string
	// Scope is the message or enum of a field.
	Scope string
	// OurHolder and TheirHolder take the slot: the names of two fields, or of two files.
	OurHolder, TheirHolder string
}

// Series is a kind of sequence in which each place can be taken once.
type Series int

// The series.
const (
	ProtoFields      Series = iota // the numbers of a protocol buffer's fields and enum values
	AlembicRevisions               // with two migrations after one revision, Alembic refuses to upgrade
)

// takenSlot is a slot as one side takes it.
type takenSlot struct {
	key    slotKey
	holder string
	place  Place
}

// slotKey is equal for two slots that cannot both stand.
type slotKey struct {
	series       Series
	within       string // a file or a folder
	scope, value string
}

func (r *Result) findSlots(ours, theirs *Side) {
	ourSlots, err := ours.slots.get(ours.readSlots)
	r.OursUnread = errors.Join(r.OursUnread, err)
	if len(ourSlots) == 0 {
		return
	}
	theirSlots, err := theirs.slots.get(theirs.readSlots)
	r.TheirsUnread = errors.Join(r.TheirsUnread, err)

	for _, our := range ourSlots {
		i := slices.IndexFunc(theirSlots, func(their takenSlot) bool { return their.key == our.key && their.holder != our.holder })
		if i < 0 {
			continue
		}
		slot := Slot{Series: our.key.series, Value: our.key.value, Scope: our.key.scope, OurHolder: our.holder, TheirHolder: theirSlots[i].holder}
		r.Breaks = append(r.Breaks, Break{Kind: SameSlot, Ours: our.place, Theirs: theirSlots[i].place, Slot: slot})
	}
}

// readSlots finds the slots that the side takes and that were free before. With an error it returns those of the files that it could read.
func (s *Side) readSlots() ([]takenSlot, error) {
	var added []takenSlot
	var failure error
	for _, change := range s.Changes {
		read := slotReader(change.Path)
		if read == nil {
			continue
		}
		before, after, err := s.texts(change)
		if err != nil {
			failure = fmt.Errorf("cannot read %s: %w", change.Path, err)
			continue
		}
		taken := map[slotKey]bool{}
		for _, old := range read(change.Path, before) {
			taken[old.key] = true
		}
		added = append(added, slices.DeleteFunc(read(change.Path, after), func(now takenSlot) bool { return taken[now.key] })...)
	}
	return added, failure
}

// slotReader returns nil for a file that takes no slots.
func slotReader(file string) func(file, text string) []takenSlot {
	for _, format := range slotFormats {
		inFolder := format.folder == "" || path.Base(path.Dir(file)) == format.folder
		if inFolder && path.Ext(file) == format.extension {
			return format.read
		}
	}
	return nil
}

// slotFormats are the kinds of file that take slots.
var slotFormats = []struct {
	extension string
	folder    string // the name of the file's own folder; empty for any
	read      func(file, text string) []takenSlot
}{
	{".proto", "", protoSlots},
	{".py", "versions", alembicSlots},
}

var (
	downRevision = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^down_revision\b[^=]*=\s*["']([\w.-]+)["']`) })
	protoScope   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*(?:message|enum)\s+(\w+)`) })
	protoField   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\w+)\s*=\s*(\d+)\s*[;\[]`) })
)

// alembicSlots reads the revision that a migration follows.
func alembicSlots(file, text string) []takenSlot {
	for i, line := range strings.Split(text, "\n") {
		if match := downRevision().FindStringSubmatch(line); match != nil {
			key := slotKey{series: AlembicRevisions, within: path.Dir(file), value: match[1]}
			return []takenSlot{{key: key, holder: path.Base(file), place: Place{file, i + 1}}}
		}
	}
	return nil
}

// protoSlots reads the numbers of fields and enum values.
func protoSlots(file, text string) []takenSlot {
	var slots []takenSlot
	var scopes []string // one for each open brace; a oneof's is empty, as it shares its message's numbers
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "//")
		name := ""
		if match := protoScope().FindStringSubmatch(line); match != nil {
			name = match[1] + "."
		}
		for range strings.Count(line, "{") {
			scopes = append(scopes, name)
			name = ""
		}
		scope := strings.TrimSuffix(strings.Join(scopes, ""), ".")
		isOption := strings.HasPrefix(strings.TrimSpace(line), "option ")
		if match := protoField().FindStringSubmatch(line); match != nil && scope != "" && !isOption {
			key := slotKey{series: ProtoFields, within: file, scope: scope, value: match[2]}
			slots = append(slots, takenSlot{key: key, holder: match[1], place: Place{file, i + 1}})
		}
		scopes = scopes[:max(0, len(scopes)-strings.Count(line, "}"))]
	}
	return slots
}
