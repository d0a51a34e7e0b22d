package prd

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"gitgm/gitops/store"
	"gitgm/prd/internal/doc"
)

// Editor changes the plan of the project in a folder. Each change replaces one
// file atomically, under a lock, and keeps its comments, order, unknown keys,
// encoding and line ends. One that would make the plan invalid is refused.
//
// Of a GSD plan and its summary only the front matter is changed. What could only be read loosely never is.
type Editor struct {
	Root string
	// LockFile is the file that all editors of this project lock. It is created
	// and left behind, so it belongs outside the user's tree.
	LockFile string
}

// Change holds the fields to replace. A nil field stays as it is.
type Change struct {
	Subject, Verify, Category, Text, Wave *string
	// Status also lets go of all that holds the item.
	Status *Status
	// Hold is a status word that holds the item, in place of Status.
	Hold                                           *string
	BlockedBy, Files, Reads, Resources, Acceptance *[]string
	// AddFiles are added to the item's files.
	AddFiles []string
	// Formerly holds subjects that the item had before.
	Formerly *[]string
}

// SetStatus sets Status or Hold from a word, and reports whether the word is known.
func (c *Change) SetStatus(word string) bool {
	status, reason := readStatus(word)
	switch {
	case reason == UnknownStatus || strings.TrimSpace(word) == "":
		return false
	case reason != "":
		c.Hold = new(oneLine(word))
	default:
		c.Status = &status
	}
	return true
}

// Add appends an item to the plan, and returns the file that holds it. With no
// file to add to, it starts .prd.
func (e Editor) Add(ctx context.Context, item Item) (file string, err error) {
	if item.ID == "" || item.ID[0] == '-' || strings.ContainsFunc(item.ID, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsGraphic(r) || r == ',' }) {
		return "", fmt.Errorf("%q cannot be an id: use one word, such as login-form", item.ID)
	}
	if strings.TrimSpace(item.Subject) == "" {
		return "", errors.New("an item needs a subject")
	}
	item.Status = cmp.Or(item.Status, Pending)
	return e.update(ctx, func(p *Plan) (string, error) {
		if other, ok := p.Item(item.ID); ok {
			return "", &Error{File: other.Source, Line: other.Line, Cause: "the plan already has an item " + item.ID}
		}
		if len(p.Items) > 0 && !p.Items[0].isGSD() {
			return p.Items[0].Source, p.mustHave(item.BlockedBy)
		}
		name := prdFile
		if len(p.Sources) > 0 && slices.Contains(gmFiles, p.Sources[0]) {
			name = p.Sources[0]
		}
		return name, p.mustHave(item.BlockedBy)
	}, inDraft(func(d *draft) error { return d.add(item) }))
}

// Edit changes an item, and returns the file that holds it.
func (e Editor) Edit(ctx context.Context, id string, change Change) (file string, err error) {
	if change.Subject != nil && strings.TrimSpace(*change.Subject) == "" {
		return "", errors.New("an item needs a subject")
	}
	var item Item
	return e.update(ctx, func(p *Plan) (string, error) {
		var known bool
		item, known = p.Item(id)
		if !known {
			return "", errNoItem(id)
		}
		return item.Source, p.mustHave(*cmp.Or(change.BlockedBy, new([]string)))
	}, func(l *loader, name string) ([]rewrite, error) {
		change := change.keepingOldName(item)
		if item.isGSD() {
			return l.editGSD(item, change)
		}
		return inDraft(func(d *draft) error { return d.edit(item, change) })(l, name)
	})
}

// Remove deletes an item and its file's references to it, and returns that file.
func (e Editor) Remove(ctx context.Context, id string) (file string, err error) {
	return e.update(ctx, func(p *Plan) (string, error) {
		item, _ := p.Item(id)
		if item.isGSD() {
			return "", &Error{File: item.Source, Cause: "a GSD plan is a whole file: to remove it, delete that"}
		}
		if _, known := p.Item(id); !known {
			return "", errNoItem(id)
		}
		return item.Source, nil
	}, inDraft(func(d *draft) error { return d.remove(id) }))
}

// CanEdit reports whether [Editor.Edit] can rewrite the file that holds an item.
func (p *Plan) CanEdit(item Item) bool {
	if item.said != nil && item.said.bare {
		return false
	}
	return !slices.ContainsFunc(p.Problems, func(problem Problem) bool { return problem.Kind == Loose && problem.File == item.Source })
}

// mustHave checks the dependencies that an edit gives.
func (p *Plan) mustHave(ids []string) error {
	for _, id := range ids {
		if _, ok := p.Item(id); !ok && outsideBlockers[squeeze(id)] == "" {
			return errNoItem(id)
		}
	}
	return nil
}

func errNoItem(id string) error { return fmt.Errorf("the plan has no item %q", id) }

// update lets choose pick a file of the current plan, and change edit it.
func (e Editor) update(ctx context.Context, choose func(*Plan) (string, error), change revision) (string, error) {
	unlock, err := store.LockFile(e.LockFile).Wait(ctx, time.Minute)
	if err != nil {
		return "", fmt.Errorf("lock the plan: %w", err)
	}
	defer unlock()
	root, err := os.OpenRoot(e.Root)
	if err != nil {
		return "", err
	}
	defer root.Close()
	before, err := Load(root.FS(), LoadOptions{})
	if err != nil {
		return "", err
	}
	name, err := choose(before)
	if err != nil {
		return "", err
	}
	rewrites, err := change(&loader{fsys: root.FS()}, name)
	if err != nil || len(rewrites) == 0 {
		return name, err
	}
	after, err := loadWith(root.FS(), rewrites...)
	if err != nil {
		return "", err
	}
	if err := refuseNewFaults(before, after); err != nil {
		return "", err
	}
	for _, r := range rewrites {
		if err := replaceFile(root, r.name, r.file.Encode(r.body)); err != nil {
			return "", inFile(r.name, err)
		}
	}
	return rewrites[0].name, nil
}

// loadWith reads the plan as it would be with these files rewritten.
func loadWith(fsys fs.FS, rewrites ...rewrite) (*Plan, error) {
	l := &loader{fsys: fsys, unsaved: map[string][]byte{}}
	for _, r := range rewrites {
		l.unsaved[r.name] = r.file.Encode(r.body)
	}
	return l.load()
}

// rewrite is a file as it is, and its new body.
type rewrite struct {
	name string
	file doc.File
	body string
}

// revision works out the change to a file. That of a GSD plan may also change its summary.
type revision func(l *loader, name string) ([]rewrite, error)

func inDraft(change func(*draft) error) revision {
	return func(l *loader, name string) ([]rewrite, error) {
		file, parsed, err := l.openGM(name)
		if err == nil && parsed == nil {
			file, err = doc.Decode(nil)
		}
		if err != nil {
			return nil, err
		}
		d, err := newDraft(name, file.Body)
		if err != nil {
			return nil, err
		}
		d.plan = func() (*Plan, error) { return loadWith(l.fsys, rewrite{name, file, d.text}) }
		err = change(d)
		return []rewrite{{name, file, d.text}}, err
	}
}

// refuseNewFaults lets a change through that leaves old faults as they are.
func refuseNewFaults(before, after *Plan) error {
	for _, problem := range after.Problems {
		old := slices.ContainsFunc(before.Problems, func(p Problem) bool { return p.Cause == problem.Cause })
		// What an item that was set aside or done has always lacked is no reason to keep it so.
		was, _ := before.Item(problem.Item)
		lacked := slices.ContainsFunc(was.links, func(l link) bool { return l.outcome != found })
		old = old || lacked && (was.IsSetAside() || was.Done())
		refused := problem.Kind == Invalid || problem.Kind == Outside || problem.Kind == Unresolved
		if !old && (refused || problem.Kind == Cycle && after.count(Cycle) > before.count(Cycle)) {
			return errors.New("the plan was not changed: " + problem.Cause)
		}
	}
	return nil
}

func (p *Plan) count(kind ProblemKind) (n int) {
	for _, problem := range p.Problems {
		if problem.Kind == kind {
			n++
		}
	}
	return n
}

// replaceFile writes beside the file and renames, so that a reader sees all of
// the old content or all of the new. It follows a link that stays in the root.
func replaceFile(root *os.Root, name string, data []byte) error {
	name = filepath.FromSlash(name)
	for range 8 {
		target, err := root.Readlink(name)
		if err != nil {
			break
		}
		if _, err := root.Stat(name); err != nil {
			return errors.New("it is a broken link: mend or remove it") // its author must not choose where a file is made
		}
		name = filepath.Join(filepath.Dir(name), target)
	}
	return store.File{Root: root, Path: name, Sync: true, Locked: true}.Write(data)
}
