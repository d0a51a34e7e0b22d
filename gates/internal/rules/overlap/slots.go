package overlap

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// slot is a place in a series that a file's content takes, and not its name.
type slot struct {
	key    string // equal for two that cannot both stand
	holder string
	place  place
	what   string // as in "takes field number 4 of User"
	next   string
}

var (
	downRevision = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^down_revision\b[^=]*=\s*["']([\w.-]+)["']`) })
	protoScope   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\s*(?:message|enum)\s+(\w+)`) })
	protoField   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\w+)\s*=\s*(\d+)\s*[;\[]`) })
)

// alembicSlots reads the revision that a migration follows. With two after one, Alembic refuses to upgrade.
func alembicSlots(file, text string) []slot {
	for i, line := range strings.Split(text, "\n") {
		if match := downRevision().FindStringSubmatch(line); match != nil {
			return []slot{{
				key: path.Dir(file) + " " + match[1], holder: path.Base(file), place: place{file, i + 1},
				what: "the place after revision " + match[1], next: "build on that lane, and set down_revision to its revision",
			}}
		}
	}
	return nil
}

// protoSlots reads the numbers of fields and enum values.
func protoSlots(file, text string) []slot {
	var slots []slot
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
		if match := protoField().FindStringSubmatch(line); match != nil && scope != "" && !strings.HasPrefix(strings.TrimSpace(line), "option ") {
			slots = append(slots, slot{
				key: fmt.Sprint(file, " ", scope, " ", match[2]), holder: match[1], place: place{file, i + 1},
				what: fmt.Sprintf("number %s of %s", match[2], scope), next: "give " + match[1] + " a number that neither lane has",
			})
		}
		scopes = scopes[:max(0, len(scopes)-strings.Count(line, "}"))]
	}
	return slots
}

// addedSlots finds the slots that changes take and that were free before. With an error it returns those of the files that it could read.
func addedSlots(s *gate.Subject, changes []gitops.Change) ([]slot, error) {
	var added []slot
	var failure error
	for _, change := range changes {
		var read func(file, text string) []slot
		switch {
		case path.Ext(change.Path) == ".proto":
			read = protoSlots
		case path.Ext(change.Path) == ".py" && path.Base(path.Dir(change.Path)) == "versions":
			read = alembicSlots
		default:
			continue
		}
		oldText, errOld := textOf(s.Inputs, change.Old)
		newText, errNew := textOf(s.Inputs, change.New)
		if errOld != nil || errNew != nil {
			failure = fmt.Errorf("cannot read %s: %w", change.Path, cmp.Or(errOld, errNew))
			continue
		}
		taken := map[string]bool{}
		for _, old := range read(change.Path, oldText) {
			taken[old.key] = true
		}
		added = append(added, slices.DeleteFunc(read(change.Path, newText), func(now slot) bool { return taken[now.key] })...)
	}
	return added, failure
}

// textOf returns a file's text; none for what is no file.
func textOf(s *gate.Inputs, blob gitops.Blob) (string, error) {
	if !blob.IsFile() {
		return "", nil
	}
	content, err := s.Repo.Objects.ReadBlob(blob.ID)
	return source.Decode(content), err
}

func sameSlots(s *gate.Subject) ([]gate.Finding, error) {
	if !s.On(Sequence) || len(s.Others) == 0 {
		return nil, nil
	}
	mine, failure := addedSlots(s, s.Changes)
	if len(mine) == 0 {
		return nil, failure
	}
	var findings []gate.Finding
	for _, other := range s.Others {
		theirs, err := addedSlots(s, other.Changes)
		if err != nil && !s.IsBare(other) {
			failure = cmp.Or(failure, unreadLane(other, err))
		}
		for _, taken := range mine {
			i := slices.IndexFunc(theirs, func(o slot) bool { return o.key == taken.key && o.holder != taken.holder })
			if i < 0 || theirs[i].place.Path == taken.place.Path && !mergesTwice(s, other, taken.place.Path) {
				continue
			}
			standing := s.Against(other, taken.place.Path, theirs[i].place.Path)
			finding := gate.Finding{
				Rule: Sequence.ID, Level: standing.Limit(), Path: taken.place.Path, Line: taken.place.Line,
				Message: fmt.Sprintf("%s takes %s too, for %s", other.Name, taken.what, theirs[i].holder),
				Next:    step.Say("%s", taken.next).Or(gate.Allow(Sequence, taken.place.Path)),
				Related: []gate.Related{{Lane: other.Name, Path: theirs[i].place.Path, Line: theirs[i].place.Line}},
			}
			if standing.Rank == gate.First {
				finding.Next = step.Say("go on: this lane came first, so %s should give way", other.Name)
			}
			findings = append(findings, finding)
		}
	}
	return findings, failure
}
