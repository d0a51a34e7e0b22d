package gsd

import (
	"cmp"
	"io/fs"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"gitgm/prd"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/label"
	"gitgm/prd/internal/parsed"
)

func read(r *format.Reader) (*parsed.Plan, error) {
	workstreams, err := subfolders(r.FS, workstreamsDir)
	if err != nil {
		return nil, err
	}
	active := activeWorkstream(r, workstreams)
	plan := &parsed.Plan{}
	byStream := map[stream][]*folder{}
	var folders []*folder
	for _, name := range append([]string{string(root)}, workstreams...) {
		own, err := readStream(r, stream(name))
		if err != nil {
			return nil, err
		}
		byStream[stream(name)] = own
		folders = append(folders, own...)
	}
	for _, f := range folders {
		plan.Problems = append(plan.Problems, f.problems...)
		for i := range f.plans {
			p := &f.plans[i]
			mayBeDone := p.Done() || p.isClosable
			if mayBeDone && r.SummaryCounts != nil && !r.SummaryCounts(p.Source, p.Summary) {
				p.Status = prd.Pending
				p.isClosable = false
			}
			active.hold(f.place, p.Item)
			p.ChooseHold() // the order of the phases passes over what is set aside
			plan.Items = append(plan.Items, p.Item)
			plan.Sources = append(plan.Sources, p.Source)
		}
	}
	for s, own := range byStream {
		linkStream(newPlanNames(r.FS, s, own, plan.Items), own)
		closeOvertaken(own)
	}
	return plan, nil
}

// subfolders has none for a folder that does not exist.
func subfolders(fsys fs.FS, dir string) ([]string, error) {
	entries, err := fs.ReadDir(fsys, dir)
	if err != nil && !format.IsAbsent(err) {
		return nil, format.InFile(dir, err)
	}
	var names []string
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names, nil
}

// readStream returns the phases that have plans, in the order of their numbers, and then the quick tasks.
func readStream(r *format.Reader, s stream) ([]*folder, error) {
	var folders []*folder
	for _, kind := range []string{phasesDir, quickDir} {
		names, err := subfolders(r.FS, s.path(kind))
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			folders = append(folders, newFolder(place{stream: s, kind: kind, name: name}))
		}
	}
	if err := readFolders(r, folders); err != nil {
		return nil, err
	}
	folders = slices.DeleteFunc(folders, func(f *folder) bool { return len(f.plans) == 0 })
	slices.SortStableFunc(folders, func(a, b *folder) int {
		return cmp.Or(strings.Compare(a.kind, b.kind), label.CompareNumbers(a.rank(), b.rank()))
	})
	distinguish(folders)
	for _, f := range folders {
		for _, p := range f.plans {
			p.ToolNames = slices.DeleteFunc(f.commitScopes(p.ID), func(name string) bool { return name == s.qualify(p.ID) })
			p.ID = s.qualify(p.ID)
			p.Phase = s.qualify(p.Phase)
			if former := f.formerID(p); former != p.ID {
				p.FormerID = former
			}
		}
	}
	return folders, nil
}

// readFolders reads them side by side: a mature project has megabytes of plans, and they are read at every commit.
func readFolders(r *format.Reader, folders []*folder) error {
	errs := make([]error, len(folders))
	var readers errgroup.Group
	readers.SetLimit(runtime.NumCPU())
	for i, f := range folders {
		readers.Go(func() error {
			errs[i] = f.read(r)
			return errs[i]
		})
	}
	if readers.Wait() != nil {
		return cmp.Or(errs...) // the first by name, whichever failed first in time
	}
	return nil
}
