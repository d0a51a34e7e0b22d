package plansource

import (
	"hash/crc32"
	"io/fs"
	"strconv"

	"gitgm/gitops"
	"gitgm/gitops/store"
	"gitgm/prd"
	"gitgm/prd/formats"
)

// Each copy that is remembered is about as large as the plan, and a run makes a worktree for each item.
const (
	mostCopies = 100
	// treeSlots is how many of them may be from commits and indexes, so that a walk through history leaves the worktrees' alone.
	treeSlots = 32
)

// planFiles is one copy of the plan's files.
type planFiles struct {
	fs.FS
	mark formats.Mark
	// slot names the cache's entry for it. Whether that is current is up to the marks.
	slot string
}

func (s *Source) inTree(files gitops.Files) planFiles {
	sum := crc32.NewIEEE()
	for _, root := range formats.Roots(s.name) {
		sum.Write([]byte(files.Mark(root)))
	}
	return planFiles{files, files.Mark, strconv.Itoa(int(sum.Sum32() % treeSlots))}
}

// ReadFrom returns the plan that some files hold, and nothing else.
func (s *Source) ReadFrom(files gitops.Files) (*prd.Plan, error) {
	return s.readOrRecall(s.inTree(files), nil)
}

// readOrRecall parses a copy only if something that its last reading rested on has changed.
func (s *Source) readOrRecall(files planFiles, summaryCounts func(source, summary string) bool) (*prd.Plan, error) {
	opts := formats.LoadOptions{Name: s.name, Cache: &s.memo, SummaryCounts: summaryCounts}
	entry := s.repo.Store.Cache("plan", s.name.String(), files.slot)
	var last remembrance
	if entry.Load(&last) && last.Program == store.Program() && last.Reading.IsCurrent(opts, files.mark) {
		return last.Reading.Plan(files.FS), nil
	}
	if _, isTree := files.FS.(gitops.Files); isTree {
		s.preloadOwnFiles()
	}
	reading, err := formats.Read(files.FS, opts, files.mark)
	if err != nil {
		return nil, err
	}
	if reading.IsWorthKeeping() {
		entry.StoreAmong(mostCopies, remembrance{store.Program(), *reading})
	}
	return reading.Plan(files.FS), nil
}

// remembrance has the program outside the entry's key, so that a new build replaces the entries of the last.
type remembrance struct {
	Program string
	Reading formats.Reading
}
