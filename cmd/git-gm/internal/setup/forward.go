package setup

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/hooks"
	"gitgm/gitops/shellword"
)

// A hooks folder that is tracked, shared or different in each worktree must not be written to. Git is pointed
// at a folder of forwarders instead, each of which runs the hook that git would have run. The setting comes
// by an include, so the user's own core.hooksPath stays, and husky may set it again at will.

// usualHooks are forwarded even before they exist.
var usualHooks = []string{
	"applypatch-msg", "pre-applypatch", "post-applypatch", "pre-commit", "pre-merge-commit", "prepare-commit-msg",
	"commit-msg", "post-commit", "pre-rebase", "post-checkout", "post-merge", "pre-push", "post-rewrite", "pre-auto-gc",
}

// rareHooks run very often, or change what git does by being there, so they are forwarded only if they exist.
var rareHooks = []string{
	"reference-transaction", "post-index-change", "push-to-checkout", "pre-receive", "update", "proc-receive",
	"post-receive", "post-update", "sendemail-validate", "p4-changelist", "p4-prepare-changelist", "p4-post-changelist", "p4-pre-submit",
}

const includedFile = "gm/hooks/config"

func (s *site) forwarders() string { return filepath.Join(s.repo.CommonDir, "gm", "hooks") }

// isForwarded reports whether git is known to run the forwarders in a worktree.
func (s *site) isForwarded(w gitops.Worktree) bool {
	dir, err := hooks.Dir(s.repo, w)
	return err == nil && dir == s.forwarders()
}

// usersHooks is the folder whose hooks git would run in a worktree without git gm.
func (s *site) usersHooks(w gitops.Worktree) (string, error) {
	paths, err := hooks.ConfiguredDirs(s.repo, w)
	dir := s.ownHooks()
	for _, path := range paths {
		if !strings.HasSuffix(filepath.ToSlash(path), "/gm/hooks") {
			dir = path
		}
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	return dir, err
}

// needsForwarding reports whether git's own hooks folder is out of use, or holds a hook that cannot be joined.
func (s *site) needsForwarding() (bool, error) {
	for _, w := range s.worktrees {
		if dir, err := s.usersHooks(w); err != nil || dir != s.ownHooks() {
			return true, err
		}
	}
	hook := filepath.Join(s.ownHooks(), s.hookName())
	return !takesBlock(hook) && isExecutable(hook) && readsOwnName(read(hook)), nil
}

func (s *site) forwarder(name string) string {
	script := shebang + `# Written by git gm init. It runs the hook that git would run without git gm.
hooks=$(git config --type=path --get-all core.hooksPath | sed -n '\,/gm/hooks$,!h; $x; $p')
[ -n "$hooks" ] || hooks=` + shellword.Literal(filepath.ToSlash(s.ownHooks())) + `
if [ -x "$hooks/` + name + `" ]; then
  "$hooks/` + name + `" "$@" || exit $?
fi
`
	if name == "pre-commit" {
		script += runGates()
	}
	return script
}

// forwardingFiles gives the content of each file in the forwarders' folder.
func (s *site) forwardingFiles() (map[string]string, error) {
	quote := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace
	pattern := quote(strings.NewReplacer(`\`, `\\`, "[", `\[`, "*", `\*`, "?", `\?`).Replace(filepath.ToSlash(s.repo.CommonDir)))
	files := map[string]string{
		// In a repository that was moved or copied the condition fails, and the user's hooks run as before.
		"config":     `[includeIf "gitdir:` + pattern + "\"]\n\tpath = hooks-path\n" + `[includeIf "gitdir:` + pattern + "/worktrees/\"]\n\tpath = hooks-path\n",
		"hooks-path": "[core]\n\thooksPath = \"" + quote(filepath.ToSlash(s.forwarders())) + "\"\n",
	}
	names := slices.Clone(usualHooks)
	for _, w := range s.worktrees {
		dir, err := s.usersHooks(w)
		if err != nil {
			return nil, err
		}
		names = append(names, rareHooksIn(dir)...)
	}
	for _, name := range names {
		files[name] = s.forwarder(name)
	}
	return files, nil
}

func rareHooksIn(dir string) []string {
	return slices.DeleteFunc(slices.Clone(rareHooks), func(name string) bool { return !isExecutable(filepath.Join(dir, name)) })
}

func (s *site) installForwarding() error {
	files, err := s.forwardingFiles()
	if err != nil {
		return err
	}
	changed := false
	for name, content := range files {
		if file := filepath.Join(s.forwarders(), name); read(file) != content || !isExecutable(file) {
			if err := writeFile(file, content, 0o755); err != nil {
				return err
			}
			changed = true
		}
	}
	if changed {
		s.did("created", s.forwarders())
		s.report.Notes = append(s.report.Notes, "Your own hooks were not touched: git now reaches them through "+s.shown(s.forwarders())+".")
	}
	if err := s.include(filepath.Join(s.repo.CommonDir, "config"), includedFile); err != nil {
		return err
	}
	// A worktree's own config outranks the shared one.
	for _, w := range s.worktrees {
		own := filepath.Join(w.GitDir, "config.worktree")
		if exists(own) && !s.isForwarded(w) {
			err = errors.Join(err, s.include(own, filepath.ToSlash(s.repo.CommonDir)+"/"+includedFile))
		}
	}
	return err
}

func (s *site) include(file, included string) error {
	changed, err := hooks.Include(s.repo, file, included)
	if changed {
		s.did("changed", file)
	}
	return err
}

func (s *site) removeForwarding() error {
	files := []string{filepath.Join(s.repo.CommonDir, "config")}
	for _, w := range s.worktrees {
		files = append(files, filepath.Join(w.GitDir, "config.worktree"))
	}
	for _, file := range files {
		if !strings.Contains(read(file), includedFile) {
			continue
		}
		changed, err := hooks.DropInclude(s.repo, file, includedFile+"$")
		if err != nil {
			return err
		}
		if changed {
			s.did("changed", file)
		}
	}
	if !exists(s.forwarders()) {
		return nil
	}
	s.did("removed", s.forwarders())
	return os.RemoveAll(s.forwarders())
}
