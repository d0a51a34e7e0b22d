package workflow

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"gitgm/gates"
	"gitgm/gitops"
)

// Kept is work under a ref of its own.
type Kept struct {
	Ref string `json:"ref"`
	// Restore is the command that brings the work back.
	Restore string `json:"restore"`
}

// Omitted names the files that are not safe to save.
type Omitted struct {
	LeftOut []string `json:"left_out"`
	// Why holds the reason for each of them.
	Why []string `json:"left_out_why"`
}

// Snapshot keeps the current lane's work under a ref, and changes no branch, index or file. It leaves out what a checkpoint would.
// Owns, when not nil, picks one agent's paths. With no uncommitted work the ref holds the lane's last commit; with none of that either, Kept is zero.
func Snapshot(project *gates.Project, owns func(path string) bool, message string) (Kept, error) {
	lane, err := project.CurrentLane()
	if err != nil {
		return Kept{}, err
	}
	work, _, err := chooseWork(project, lane, nil)
	if err != nil {
		return Kept{}, err
	}
	work = slices.DeleteFunc(work, func(p gitops.Pending) bool { return owns != nil && !owns(p.Path) })
	if len(work) == 0 && lane.Head == "" {
		return Kept{}, nil
	}
	return keep(project, lane, work, commitMessage(lane, itemOf(project, lane), message))
}

func keep(project *gates.Project, lane *gitops.Lane, work []gitops.Pending, message string) (Kept, error) {
	return keepAs(project, gitops.SnapshotRequest{Work: work, Message: message, Label: lane.Name})
}

func keepAs(project *gates.Project, req gitops.SnapshotRequest) (Kept, error) {
	// In a rebase the lane's last commit is the branch's, while the files lie on HEAD.
	req.Head, _ = project.Repo().ResolveCommit("HEAD") // none on an unborn branch
	ref, err := project.Repo().Snapshot(req)
	if err != nil {
		return Kept{}, err
	}
	kept := Kept{Ref: ref.Name, Restore: "git cherry-pick --no-commit " + gates.Quote(ref.Name)}
	if len(req.Work) == 0 {
		kept.Restore = fmt.Sprintf("git switch -c saved/%s %s", ref.ID.Short(), gates.Quote(ref.Name))
	}
	return kept, nil
}

// chooseWork picks the uncommitted work that the user's paths name. An untracked plan is taken only when it is named.
func chooseWork(project *gates.Project, lane *gitops.Lane, typed []string) (work []gitops.Pending, omitted Omitted, err error) {
	unsaved, err := project.Unsaved(lane)
	if err != nil {
		return nil, omitted, err
	}
	named := map[string]bool{}
	for _, argument := range typed {
		paths, err := namedPaths(project.Repo(), unsaved, argument)
		if err != nil {
			return nil, omitted, err
		}
		for _, file := range paths {
			named[file] = true
		}
	}
	for _, w := range unsaved {
		switch {
		case !named[w.Path] && (len(typed) > 0 || w.UntrackedPlan):
		case w.Hazard != "":
			omitted.LeftOut, omitted.Why = append(omitted.LeftOut, w.Path), append(omitted.Why, w.Hazard)
		default:
			work = append(work, w.Pending)
		}
	}
	return work, omitted, nil
}

// namedPaths reads an argument from the user's folder, or else from the root, as findings spell it.
// A name is a glob only if no file has it.
func namedPaths(repo *gitops.Repo, unsaved []gates.Work, argument string) ([]string, error) {
	names, err := readings(repo, argument)
	if err != nil {
		return nil, err
	}
	matching := func(matches func(file string) bool) (paths []string) {
		for _, w := range unsaved {
			if matches(w.Path) {
				paths = append(paths, w.Path)
			}
		}
		return paths
	}
	for _, name := range names {
		paths := matching(func(file string) bool { return name == "." || file == name || strings.HasPrefix(file, name+"/") })
		if _, err := os.Lstat(filepath.Join(repo.Root, name)); err == nil || len(paths) > 0 {
			return paths, nil
		}
		if paths = matching(func(file string) bool { return doublestar.MatchUnvalidated(name, file) }); len(paths) > 0 {
			return paths, nil
		}
	}
	return nil, fmt.Errorf("%s names no file here: git status lists what has changed", gates.Quote(argument))
}

// readings lists the paths from the root that an argument may mean.
func readings(repo *gitops.Repo, argument string) ([]string, error) {
	name := filepath.ToSlash(argument)
	names := []string{path.Join(repo.Prefix, name), path.Clean(name)}
	if fromRoot, ok := strings.CutPrefix(name, ":/"); ok {
		names = []string{path.Clean(fromRoot)}
	} else if filepath.IsAbs(argument) {
		// The root has its links resolved.
		if folder, err := filepath.EvalSymlinks(filepath.Dir(argument)); err == nil {
			argument = filepath.Join(folder, filepath.Base(argument))
		}
		inside, _ := filepath.Rel(repo.Root, argument)
		names = []string{filepath.ToSlash(inside)}
	}
	names = slices.DeleteFunc(names, func(name string) bool { return !filepath.IsLocal(filepath.FromSlash(name)) })
	if len(names) == 0 || argument == "" {
		return nil, fmt.Errorf("%s is no path inside this worktree", gates.Quote(argument))
	}
	return names, nil
}
