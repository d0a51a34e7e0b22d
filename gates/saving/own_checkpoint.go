package saving

import (
	"path"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/gitops"
)

// maxNamed is how many files a next step names before it names their folders.
const maxNamed = 20

// OwnCheckpoint is the command that saves an agent's work, and none of the others' in its worktree.
func OwnCheckpoint(s *gate.Subject) (step.Step, error) {
	work, err := Uncommitted(s)
	all := gitops.UncommittedPaths(Savable(work))
	own := slices.DeleteFunc(slices.Clone(all), func(file string) bool { return !s.IsOwn(file) })
	switch {
	case len(own) == len(all):
		return step.GM("checkpoint"), err
	case len(own) == 0:
		return step.GM("checkpoint", "--no-files"), err
	}
	return CheckpointCommand(s, Shortened(own, work)...), err
}

// Shortened names many files by the highest folders that hold no other work.
func Shortened(files []string, work []Work) []string {
	if len(files) <= maxNamed {
		return files
	}
	chosen := map[string]bool{}
	mixed := map[string]bool{}
	for _, file := range files {
		chosen[file] = true
	}
	for _, w := range work {
		for dir := w.Path; !chosen[w.Path] && dir != "."; {
			dir = path.Dir(dir)
			mixed[dir] = true
		}
	}
	if len(mixed) == 0 {
		return []string{"."}
	}
	var names []string
	for _, name := range files {
		for name != "." && !mixed[path.Dir(name)] {
			name = path.Dir(name)
		}
		names = append(names, name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
