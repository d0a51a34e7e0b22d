package workflow

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"gitgm/gates/saving"
	"gitgm/gitops"
	"gitgm/gitops/shellword"
)

// argument is a path that the user typed for a checkpoint.
type argument struct {
	// name is a file, a folder or a glob, from the root.
	name   string
	isGlob bool
	// fromStar is set when a shell's * gave the name. Like ".", it then names nothing that is left out.
	fromStar bool
}

// markExpandedStar notices arguments that are all the visible entries of the root.
func markExpandedStar(root string, arguments []argument) {
	entries, _ := os.ReadDir(root) // if it fails, each argument counts as typed
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool { return strings.HasPrefix(entry.Name(), ".") })
	isTyped := map[string]bool{}
	for _, a := range arguments {
		isTyped[a.name] = true
	}
	if len(entries) < 2 || slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return !isTyped[entry.Name()] }) {
		return
	}
	for i, a := range arguments {
		arguments[i].fromStar = !strings.Contains(a.name, "/")
	}
}

// isSpecific reports whether the argument can include what a checkpoint leaves out.
func (a argument) isSpecific() bool { return a.name != "." && !a.fromStar }

func (a argument) covers(file string) bool {
	if a.isGlob {
		return doublestar.MatchUnvalidated(a.name, file)
	}
	return a.name == "." || strings.HasPrefix(file+"/", a.name+"/")
}

func (a argument) coversAny(work []saving.Work) bool {
	return slices.ContainsFunc(work, func(w saving.Work) bool { return a.covers(w.Path) })
}

// readArgument reads a path from the user's folder, or else from the root, as findings spell it.
// A name is a glob only if no file has it.
func readArgument(repo *gitops.Repo, unsaved []saving.Work, typed string) (argument, error) {
	names, err := possiblePaths(repo, typed)
	if err != nil {
		return argument{}, err
	}
	for _, name := range names {
		literal := argument{name: name}
		_, err := os.Lstat(filepath.Join(repo.Root, name))
		if err == nil || literal.coversAny(unsaved) {
			return literal, nil
		}
		if glob := (argument{name: name, isGlob: true}); glob.coversAny(unsaved) {
			return glob, nil
		}
	}
	return argument{}, fmt.Errorf("%s names no file here: git status lists what has changed", shellword.Quote(typed))
}

// possiblePaths lists the paths from the root that a typed path may mean.
func possiblePaths(repo *gitops.Repo, typed string) ([]string, error) {
	name := filepath.ToSlash(typed)
	names := []string{path.Join(repo.Prefix, name), path.Clean(name)}
	if fromRoot, ok := strings.CutPrefix(name, ":/"); ok {
		names = []string{path.Clean(fromRoot)}
	} else if filepath.IsAbs(typed) {
		// The root has its links resolved.
		if folder, err := filepath.EvalSymlinks(filepath.Dir(typed)); err == nil {
			typed = filepath.Join(folder, filepath.Base(typed))
		}
		inside, _ := filepath.Rel(repo.Root, typed) // on another drive it is empty, which is refused below
		names = []string{filepath.ToSlash(inside)}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !filepath.IsLocal(filepath.FromSlash(name)) })
	if len(names) == 0 || typed == "" {
		return nil, fmt.Errorf("%s is no path inside this worktree", shellword.Quote(typed))
	}
	return names, nil
}
