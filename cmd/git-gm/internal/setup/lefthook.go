package setup

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/textfile"
)

// Lefthook rewrites its hook whenever its config changes, so the gates go where it keeps one user's
// additions: lefthook-local.yml. Each worktree has its own, and a post-checkout hook gives one to each new worktree.

// lefthookJob passes where its script is missing: a project may track the file, and so hand it to clones without git gm.
const lefthookJob = `pre-commit:
  commands:
    git-gm:
      run: gates="$(git rev-parse --git-common-dir)/` + lefthookScript + `"; test ! -f "$gates" || sh "$gates"
`

const lefthookScript = "gm/lefthook/pre-commit"

func isLefthook(hook string) bool { return strings.Contains(hook, "call_lefthook") }

// lefthookLocal returns the worktree's local config, which need not exist.
func lefthookLocal(root string) string {
	for _, extension := range []string{".yml", ".yaml", ".json", ".jsonc", ".toml"} {
		for _, name := range []string{"lefthook-local", ".lefthook-local", ".config/lefthook-local"} {
			if file := filepath.Join(root, name+extension); exists(file) {
				return file
			}
		}
	}
	return filepath.Join(root, "lefthook-local.yml")
}

func lefthookRunsGates(root string) bool {
	return strings.Contains(readIn(root, lefthookLocal(root)), "gm/lefthook/")
}

func (s *site) lefthookEdits() []edit {
	common := s.repo.CommonDir
	newWorktree := findProgram() + `case $1 in *[!0]*) ;; *) [ ! -x "$git_gm" ] || "$git_gm" hook post-checkout ;; esac` + "\n"
	return []edit{
		{root: common, path: filepath.Join(common, lefthookScript), part: scriptBlock(runGates())},
		{root: common, path: filepath.Join(common, "gm", "lefthook", "job.yml"), part: commentBlock(lefthookJob)},
		{root: common, path: filepath.Join(common, "info", "exclude"), part: commentBlock("/lefthook-local.yml\n")},
		s.hookEdit("post-checkout", newWorktree),
	}
}

func (s *site) installInLefthook() error {
	var failures []error
	for _, e := range s.lefthookEdits() {
		if e.executable && !takesBlock(e.path) {
			s.report.Notes = append(s.report.Notes, fmt.Sprintf("Run %s again in each new worktree: %s is no shell script.", step.GM("init"), s.shown(e.path)))
			continue
		}
		failures = append(failures, s.apply(e))
	}
	for _, w := range s.worktrees {
		failures = append(failures, s.addLefthookJob(w.Path))
	}
	return errors.Join(failures...)
}

func (s *site) addLefthookJob(root string) error {
	file := lefthookLocal(root)
	job := filepath.ToSlash(filepath.Join(s.repo.CommonDir, "gm", "lefthook", "job.yml"))
	users, _ := commentBlock("").takeFrom(textfile.WithoutMark(readIn(root, file))) // apply reports a broken block
	hasKey := func(key string) bool {
		return regexp.MustCompile(`(?m)^["']?` + key + `["']? *:`).MatchString(users)
	}
	switch isYAML := strings.HasPrefix(filepath.Ext(file), ".y"); {
	case strings.Contains(users, "gm/lefthook/"):
		return nil
	case isYAML && !hasKey("pre-commit"):
		return s.apply(edit{root: root, path: file, part: commentBlock(lefthookJob)})
	case isYAML && !hasKey("extends"):
		return s.apply(edit{root: root, path: file, part: commentBlock(fmt.Sprintf("extends: [%q]\n", job))})
	}
	return fmt.Errorf("%s cannot take another section: add %q to its \"extends\" list", s.shown(file), job)
}

func (s *site) removeFromLefthook() error {
	var failures []error
	for _, w := range s.worktrees {
		failures = append(failures, s.undo(edit{root: w.Path, path: lefthookLocal(w.Path), part: commentBlock("")}))
	}
	for _, e := range s.lefthookEdits() {
		failures = append(failures, s.undo(e))
	}
	return errors.Join(failures...)
}

// AdoptWorktree gives a new worktree what init gave the others.
func AdoptWorktree(repo *gitops.Repo) error {
	if !exists(filepath.Join(repo.CommonDir, lefthookScript)) || repo.Root == "" {
		return nil
	}
	return (&site{repo: repo}).addLefthookJob(repo.Root)
}
