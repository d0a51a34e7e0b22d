package formats

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"gitgm/gitops/store"
	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/parsed"
)

// update locks the plan, asks revise how its files should change, checks the result and writes it.
// It returns the first file that it wrote, or "" if there was nothing to write.
func (e Editor) update(ctx context.Context, revise func(*format.Editing) ([]format.Rewrite, error)) (string, error) {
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
	editing, err := startEditing(root.FS())
	if err != nil {
		return "", err
	}
	rewrites, err := revise(editing)
	if err != nil || len(rewrites) == 0 {
		return "", err
	}
	after, err := editing.PlanWith(rewrites...)
	if err != nil {
		return "", err
	}
	if err := refuseNewFaults(editing, readingOf(after).Plan(editing.FS).Problems); err != nil {
		return "", err
	}
	for _, rewrite := range rewrites {
		if err := replaceFile(root, rewrite.Name, rewrite.Bytes()); err != nil {
			return "", format.InFile(rewrite.Name, err)
		}
	}
	return rewrites[0].Name, nil
}

func startEditing(fsys fs.FS) (*format.Editing, error) {
	readerWith := func(unsaved ...format.Rewrite) *format.Reader {
		return &format.Reader{FS: fsys, Unsaved: unsaved, ParseYAML: doc.ParseYAML}
	}
	planWith := func(unsaved ...format.Rewrite) (*parsed.Plan, error) { return read(readerWith(unsaved...), all...) }
	plan, err := planWith()
	return &format.Editing{Reader: readerWith(), Plan: plan, PlanWith: planWith}, err
}

// refusedKinds are the problems that an edit may not bring in. Nor may it add a cycle.
var refusedKinds = []prd.ProblemKind{prd.Invalid, prd.Outside, prd.Unresolved}

// refuseNewFaults judges an edit by the problems that the plan would have after it. Old ones may stay.
func refuseNewFaults(editing *format.Editing, after []prd.Problem) error {
	before := readingOf(editing.Plan).Plan(editing.FS).Problems
	hasMoreCycles := len(cyclesOf(after)) > len(cyclesOf(before))
	for _, problem := range after {
		isRefused := slices.Contains(refusedKinds, problem.Kind) || problem.Kind == prd.Cycle && hasMoreCycles
		isOld := slices.ContainsFunc(before, func(old prd.Problem) bool { return old.Cause == problem.Cause })
		if isRefused && !isOld && !hadUnreportedFault(editing.Plan.Item(problem.Item)) {
			return errors.New("the plan was not changed: " + problem.Cause)
		}
	}
	return nil
}

// hadUnreportedFault picks an item that is set aside or done, and whose dependency names nothing.
// That comes to light when it is reopened, and is no reason to keep it closed.
func hadUnreportedFault(item *parsed.Item) bool {
	if item == nil {
		return false
	}
	return item.HasUnknownDependency() && (item.IsSetAside() || item.Done())
}

func cyclesOf(problems []prd.Problem) []prd.Problem {
	return slices.DeleteFunc(slices.Clone(problems), func(problem prd.Problem) bool { return problem.Kind != prd.Cycle })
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
