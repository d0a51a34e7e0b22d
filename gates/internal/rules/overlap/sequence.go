package overlap

import (
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// Sequence is the rule for two sides that take the same number.
var Sequence = &gate.Rule{
	ID: "overlap/sequence", Standard: gate.Warning, Strict: gate.Error,
	Summary: "A lane adds a number to a series, such as migrations, that another lane adds too, or that the base has gained since the lane left it.",
	Why:     "The files have different names, so git merges them, and the tool that reads the series then fails or skips one.",
	Example: "One lane adds migrations/0007_add_orders.sql, and another migrations/0007_add_carts.sql.",
	WaysOut: []step.Step{
		step.Say("Rename the later one to the next free number."),
		step.Join(step.Say("Waive it with "), step.GM("allow"), step.Say(", if the numbers need not be unique.")),
	},
}

var (
	// numberedName takes 0007_x, V7__x, 1.2-x and adr-007-x; the last group of digits counts up.
	numberedName = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([Vv]|[A-Za-z]{2,4}[-_])?((?:\d+[-._])*)(\d+)([-._ ].*)?$`)
	})
	datedName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d{4}-\d\d-\d\d\D`) })
)

// seriesWords mark a folder whose numbers must be unique, even before it has any.
var seriesWords = []string{"migrat", "alembic", "flyway", "changeset", "adr", "decisions", "rfcs", "drizzle"}

// maxGap is how far past a series' end a number may lie and still continue it. Ticket numbers lie further.
const maxGap = 10

// member is a numbered file or folder.
type member struct {
	folder, name string
	prefix       string // all before the number
	number       uint64
	digits       int
	file         string   // the added file that brought it
	halves       []string // the other names that must keep its number, as a migration's way down does
}

func parseMember(folder, name string) (member, bool) {
	match := numberedName().FindStringSubmatch(name)
	if match == nil || datedName().MatchString(name) {
		return member{}, false
	}
	number, err := strconv.ParseUint(match[3], 10, 64)
	return member{folder: folder, name: name, prefix: match[1] + match[2], number: number, digits: len(match[3])}, err == nil
}

func (m member) sameSeries(other member) bool {
	return m.folder == other.folder && m.prefix == other.prefix
}

// title is the name without its number or endings, which the up and down halves of one migration share.
func (m member) title() string {
	title, _, _ := strings.Cut(m.name[len(m.prefix)+m.digits:], ".")
	return title
}

// addedMembers finds the numbered names along the paths that changes add.
func addedMembers(changes []gitops.Change) []member {
	var members []member
	for _, change := range changes {
		if change.Old.Exists() || !strings.ContainsAny(change.Path, "0123456789") {
			continue
		}
		folder := "."
		for name := range strings.SplitSeq(change.Path, "/") {
			if m, ok := parseMember(folder, name); ok {
				m.file = change.Path
				members = withMember(members, m)
			}
			folder = path.Join(folder, name)
		}
	}
	return members
}

// withMember adds a member, unless one has its number already. Then it may be another half of that.
func withMember(members []member, m member) []member {
	i := slices.IndexFunc(members, func(seen member) bool { return seen.sameSeries(m) && seen.number == m.number })
	if i < 0 {
		return append(members, m)
	}
	first := &members[i]
	isKnown := m.name == first.name || slices.Contains(first.halves, m.name)
	if !isKnown && m.digits == first.digits {
		first.halves = append(first.halves, m.name)
	}
	return members
}

// sameNumbers finds the numbered files whose number the base or another lane takes too.
func sameNumbers(s *gate.Subject) ([]gate.Finding, error) {
	mine := addedMembers(s.Changes)
	if len(mine) == 0 || !s.On(Sequence) {
		return nil, nil
	}
	gains, err := gainsOfSubject(s)
	rivals := append(gains, asRivals(s.Others)...)
	theirs := make([][]member, len(rivals))
	var taken []member
	for i, other := range rivals {
		theirs[i] = addedMembers(inFoldersOf(mine, other.lane.Changes))
		taken = append(taken, theirs[i]...)
	}
	var findings []gate.Finding
	for _, m := range mine {
		for i, other := range rivals {
			j := slices.IndexFunc(theirs[i], m.collidesWith)
			if j < 0 || !takesNumber(s, other, m, theirs[i][j]) {
				continue
			}
			next := takeFreeNumber(s, m, append(membersIn(s, s.Lane.Base.ID, m), taken...))
			findings = append(findings, sequenceFinding(s, other, m, theirs[i][j], next))
			// The base has settled it, whatever other lanes do.
			if other.isBase {
				break
			}
		}
	}
	return findings, err
}

// inFoldersOf keeps the changes that may be in one of the members' series.
func inFoldersOf(members []member, changes []gitops.Change) []gitops.Change {
	return slices.DeleteFunc(slices.Clone(changes), func(change gitops.Change) bool {
		return !slices.ContainsFunc(members, func(m member) bool { return m.folder == "." || strings.HasPrefix(change.Path, m.folder+"/") })
	})
}

// takesNumber reports whether two files of one number would both stand in a series that has had each number once.
func takesNumber(s *gate.Subject, other rival, mine, theirs member) bool {
	if !other.isBase {
		return continuesSeries(mine, membersIn(s, s.Lane.Base.ID, mine))
	}
	// A lane may rename what it got from the base, and the base may have renumbered it since.
	_, isReplaced := s.Lane.Change(theirs.file)
	isStillThere := slices.ContainsFunc(membersIn(s, other.lane.Base.ID, mine), func(m member) bool { return m.name == theirs.name })
	return !isReplaced && isStillThere && continuesSeries(mine, membersIn(s, other.lane.Fork, mine))
}

func membersIn(s *gate.Subject, commit gitops.OID, series member) []member {
	entries, _ := fs.ReadDir(s.Repo.FilesAt(commit), series.folder) // a folder that the base lacks has no members
	var members []member
	for _, entry := range entries {
		if m, ok := parseMember(series.folder, entry.Name()); ok && m.sameSeries(series) {
			members = append(members, m)
		}
	}
	return members
}

// continuesSeries tells a series from files that merely start with a number.
func continuesSeries(m member, existing []member) bool {
	titles := map[uint64]string{}
	var last uint64
	for _, e := range existing {
		if title, seen := titles[e.number]; e.name == m.name || seen && title != e.title() {
			return false
		}
		titles[e.number] = e.title()
		last = max(last, e.number)
	}
	if slices.ContainsFunc(seriesWords, func(word string) bool { return strings.Contains(strings.ToLower(m.folder), word) }) {
		return true
	}
	return len(existing) > 0 && m.number > last && m.number-last <= maxGap
}

func sequenceFinding(s *gate.Subject, other rival, mine, theirs member, next step.Step) gate.Finding {
	standing := other.standing(s, mine.file, theirs.file)
	finding := gate.Finding{
		Rule: Sequence.ID, Level: standing.Limit(), Path: mine.file,
		Message: fmt.Sprintf("%s takes this number too, for %s", other.name(), theirs.name),
		Next:    next,
		Related: []gate.Related{{Lane: other.name(), Path: theirs.file}},
	}
	if standing.Rank == gate.First {
		finding.Next = step.Say("go on: this lane came first, so %s should renumber", other.name())
	}
	return finding
}
