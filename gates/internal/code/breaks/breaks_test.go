package breaks_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"gitgm/gates/internal/code/breaks"
	"gitgm/gates/internal/code/source"
	"gitgm/gitops"
	"gitgm/gitops/gittest"
)

// files maps paths to contents. In a side, an empty content deletes the file.
type files = map[string]string

const (
	goLoad    = "package app\n\nfunc Load(name string) error { return open(name) }\n"
	goCaller  = "package app\n\nfunc run() { Load(\"a\") }\n"
	pyFetch   = "def fetch(url, retries=1):\n    return get(url)\n"
	pyCaller  = "from net import fetch\n\nfetch('a', retries=2)\n"
	tsFormat  = "export function format(n: number) { return `${n}` }\n"
	tsCaller  = "import { format } from './text'\n\nformat(1)\n"
	protoUser = "message User {\n  string name = 1;\n%s}\n"
)

var cases = map[string]struct {
	base, ours, theirs files
	// want is what our side finds, as describe writes it.
	want []string
}{
	"removed": {
		files{"a.go": goLoad}, files{"a.go": "package app\n"}, files{"b.go": goCaller},
		[]string{"Load removed at a.go:3, used at b.go:3"},
	},
	"renamed": {
		files{"a.go": goLoad}, files{"a.go": "package app\n\nfunc Read(name string) error { return open(name) }\n"}, files{"b.go": goCaller},
		[]string{"Load renamed Read at a.go:3, used at b.go:3"},
	},
	"a further parameter": {
		files{"a.go": goLoad}, files{"a.go": "package app\n\nfunc Load(name string, n int) error { return nil }\n"}, files{"b.go": goCaller},
		[]string{"Load changed at a.go:3, used at b.go:3"},
	},
	"a further parameter that may be left out": {
		files{"a.go": goLoad}, files{"a.go": "package app\n\nfunc Load(name string, n ...int) error { return nil }\n"}, files{"b.go": goCaller}, nil,
	},
	"moved within its package": {
		files{"a.go": goLoad}, files{"a.go": "", "c.go": goLoad}, files{"b.go": goCaller}, nil,
	},
	"a use that was there before": {
		files{"a.go": goLoad, "b.go": goCaller}, files{"a.go": "package app\n", "b.go": ""}, files{"b.go": goCaller + "\nvar limit = 1\n"}, nil,
	},
	"the same word in another package": {
		files{"a.go": goLoad}, files{"a.go": "package app\n"}, files{"web/b.go": "package web\n\nfunc run() { Load(\"a\") }\n"}, nil,
	},
	"the same word in another language": {
		files{"a.go": goLoad}, files{"a.go": "package app\n"}, files{"b.py": "from a import Load\n\nLoad('a')\n"}, nil,
	},
	"a field removed": {
		files{"a.go": "package app\n\ntype User struct {\n\tName string\n\tAge int\n}\n"},
		files{"a.go": "package app\n\ntype User struct {\n\tName string\n}\n"},
		files{"b.go": "package app\n\nfunc age(u *User) int { return u.Age }\n"},
		[]string{"User.Age removed at a.go:5, used at b.go:3"},
	},
	"a keyword renamed": {
		files{"net.py": pyFetch}, files{"net.py": "def fetch(url, tries=1):\n    return get(url)\n"}, files{"main.py": pyCaller},
		[]string{"fetch changed at net.py:1, used at main.py:3"},
	},
	"made async": {
		files{"net.py": pyFetch}, files{"net.py": "async " + pyFetch}, files{"main.py": pyCaller},
		[]string{"fetch changed at net.py:1, used at main.py:3"},
	},
	"moved to another module": {
		files{"net.py": pyFetch}, files{"net.py": "", "web.py": pyFetch}, files{"main.py": pyCaller},
		[]string{"fetch moved web.py at net.py:1, used at main.py:1"},
	},
	"moved, and imported where it was": {
		files{"net.py": pyFetch}, files{"net.py": "from web import fetch\n", "web.py": pyFetch}, files{"main.py": pyCaller}, nil,
	},
	"a caller with a comment in Latin-1": {
		files{"net.py": pyFetch}, files{"net.py": ""}, files{"main.py": "# caf\xe9\n" + pyCaller},
		[]string{"fetch removed at net.py:1, used at main.py:2"},
	},
	"a caller in UTF-16": {
		files{"net.py": pyFetch}, files{"net.py": ""}, files{"main.py": gittest.UTF16("# a\r\n" + pyCaller)},
		[]string{"fetch removed at net.py:1, used at main.py:2"},
	},
	"no longer exported": {
		files{"text.ts": tsFormat}, files{"text.ts": tsFormat[len("export "):]}, files{"main.ts": tsCaller},
		[]string{"format unexported at text.ts:1, used at main.ts:1"},
	},
	"exported by name": {
		files{"text.ts": tsFormat}, files{"text.ts": tsFormat[len("export "):] + "export { format }\n"}, files{"main.ts": tsCaller}, nil,
	},
	"one name twice in a package": {
		nil, files{"a.go": goLoad}, files{"b.go": goLoad},
		[]string{"Load at both a.go:3 and b.go:3"},
	},
	"one name on two platforms": {nil, files{"a_linux.go": goLoad}, files{"a_windows.go": goLoad}, nil},
	"one name in two modules":   {nil, files{"a.py": pyFetch}, files{"b.py": pyFetch}, nil},
	"one field number": {
		files{"u.proto": fmt.Sprintf(protoUser, "")},
		files{"u.proto": fmt.Sprintf(protoUser, "  int32 age = 2;\n")}, files{"u.proto": fmt.Sprintf(protoUser, "  string mail = 2;\n")},
		[]string{"slot 2 at both u.proto:3 and u.proto:3"},
	},
	"two field numbers": {
		files{"u.proto": fmt.Sprintf(protoUser, "")},
		files{"u.proto": fmt.Sprintf(protoUser, "  int32 age = 2;\n")}, files{"u.proto": fmt.Sprintf(protoUser, "  string mail = 3;\n")}, nil,
	},
	"two migrations after one": {
		nil, files{"versions/b.py": "down_revision = 'a1'\n"}, files{"versions/c.py": "\ndown_revision = 'a1'\n"},
		[]string{"slot a1 at both versions/b.py:1 and versions/c.py:2"},
	},
}

func TestFind(t *testing.T) {
	repo := gittest.New(t).Open()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			// The second round reads the outlines from the cache.
			for range 2 {
				ours := newSide(t, repo, c.base, c.ours)
				theirs := newSide(t, repo, c.base, c.theirs)
				result := breaks.Find(ours, theirs, breaks.Names|breaks.Slots)
				if err := errors.Join(result.OursUnread, result.TheirsUnread); err != nil {
					t.Fatal(err)
				}
				if got := describe(result.Breaks); !slices.Equal(got, c.want) {
					t.Errorf("got %q, want %q", got, c.want)
				}
				if got := breaks.Find(theirs, ours, breaks.Names|breaks.Slots).Breaks; !slices.Equal(mirrored(got), result.Breaks) {
					t.Errorf("the other side finds %+v, and ours %+v", got, result.Breaks)
				}
			}
		})
	}
}

func TestAnUnreadFileHidesNoOtherBreak(t *testing.T) {
	repo := gittest.New(t).Open()
	base := files{"a.go": goLoad}
	theirs := newSide(t, repo, base, files{"b.go": goCaller})
	absent := gitops.Blob{ID: "1111111111111111111111111111111111111111", Mode: gitops.ModeFile}
	theirs.Changes = append(theirs.Changes, gitops.Change{Path: "c.go", New: absent})

	result := breaks.Find(newSide(t, repo, base, files{"a.go": ""}), theirs, breaks.Names)
	if len(result.Breaks) != 1 || result.OursUnread != nil || result.TheirsUnread == nil {
		t.Errorf("got %+v, want one break, and an error for their side alone", result)
	}
}

func describe(found []breaks.Break) []string {
	actions := map[breaks.Action]string{
		breaks.Removed: "removed", breaks.Renamed: "renamed ", breaks.Moved: "moved ",
		breaks.Unexported: "unexported", breaks.SignatureChanged: "changed",
	}
	var lines []string
	for _, b := range found {
		lines = append(lines, map[breaks.Kind]string{
			breaks.TheyUseOldForm: fmt.Sprintf("%s %s%s at %s, used at %s", b.Symbol, actions[b.Change.Action], b.Change.To, b.Ours, b.Theirs),
			breaks.SameName:       fmt.Sprintf("%s at both %s and %s", b.Symbol, b.Ours, b.Theirs),
			breaks.SameSlot:       fmt.Sprintf("slot %s at both %s and %s", b.Slot.Value, b.Ours, b.Theirs),
		}[b.Kind])
	}
	return lines
}

// mirrored gives the breaks that the other side found as ours would find them.
func mirrored(found []breaks.Break) []breaks.Break {
	for i, b := range found {
		b.Ours, b.Theirs = b.Theirs, b.Ours
		b.Slot.OurHolder, b.Slot.TheirHolder = b.Slot.TheirHolder, b.Slot.OurHolder
		switch b.Kind {
		case breaks.WeUseOldForm:
			b.Kind = breaks.TheyUseOldForm
		case breaks.TheyUseOldForm:
			b.Kind = breaks.WeUseOldForm
		case breaks.SameName, breaks.SameSlot:
		}
		found[i] = b
	}
	return found
}

func newSide(t *testing.T, repo *gitops.Repo, base, written files) *breaks.Side {
	t.Helper()
	before := repo.FilesAt("")
	before = before.With(changesTo(t, before, base))
	changes := changesTo(t, before, written)
	return &breaks.Side{Changes: changes, Files: before.With(changes), Reader: reader{repo}, Store: repo.Store}
}

func changesTo(t *testing.T, before gitops.Files, written files) []gitops.Change {
	t.Helper()
	contents := map[string][]byte{}
	for path, text := range written {
		contents[path] = append([]byte(nil), text...) // nil if it is empty
	}
	changes, err := before.Propose(contents)
	if err != nil {
		t.Fatal(err)
	}
	return changes
}

// reader takes every file for handwritten.
type reader struct{ repo *gitops.Repo }

func (r reader) Text(blob gitops.Blob) (string, error) {
	if !blob.IsFile() {
		return "", nil
	}
	content, err := r.repo.Objects.ReadBlob(blob.ID)
	return source.Decode(content), err
}

func (r reader) Parse(path string, blob gitops.Blob) (*source.File, error) {
	text, err := r.Text(blob)
	if err != nil || !blob.IsFile() {
		return nil, err
	}
	return source.Parse(path, []byte(text)), nil
}

func (r reader) Handwritten(changes []gitops.Change) ([]breaks.Edit, error) {
	var edits []breaks.Edit
	var failures error
	for _, change := range changes {
		before, beforeErr := r.Parse(change.Path, change.Old)
		after, afterErr := r.Parse(change.Path, change.New)
		failures = errors.Join(failures, beforeErr, afterErr)
		edits = append(edits, breaks.Edit{Path: change.Path, Before: before, After: after})
	}
	return edits, failures
}
