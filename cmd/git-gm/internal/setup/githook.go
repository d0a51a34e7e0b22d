package setup

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"gitgm/gitops/shellword"
)

const (
	// keptName is where a hook that is no shell script waits, and is called from.
	keptName = "pre-commit.before-gm"
	// legacyName is the hook that the pre-commit framework runs before its own.
	legacyName = "pre-commit.legacy"
	// callMark is in every script and setting that runs the gates at a commit.
	callMark = " hook pre-commit"
)

// ownPath is this program's path, or "" on a system that does not tell it.
func ownPath() string {
	path, err := os.Executable()
	if err != nil {
		return ""
	}
	return path
}

// findProgram sets $git_gm to the binary on the PATH, or else this one: an editor's PATH often lacks it.
// It looks from the root folder, so that a relative folder on the PATH does not lead to a file of the clone.
func findProgram() string {
	return "git_gm=$(cd / && command -v git-gm) || git_gm=" + shellword.Literal(filepath.ToSlash(ownPath())) + "\n"
}

// runGates is the shell text that gates a commit.
func runGates() string {
	return findProgram() + `if [ -x "$git_gm" ]; then
  "$git_gm"` + callMark + ` || exit $?
else
  echo "git gm: git-gm is gone, so this commit was not checked. Install it again, or take its part out of $0" >&2
fi
`
}

const runKept = `if [ -x "$(dirname "$0")/` + keptName + `" ]; then
  "$(dirname "$0")/` + keptName + `" "$@" || exit $?
fi
`

func (s *site) ownHooks() string { return filepath.Join(s.repo.CommonDir, "hooks") }

func (s *site) hookEdit(name, body string) edit {
	return edit{root: s.repo.CommonDir, path: filepath.Join(s.ownHooks(), name), part: scriptBlock(body), executable: true}
}

func (s *site) installGitHook() error {
	forward, err := s.needsForwarding()
	if err != nil {
		return err
	}
	switch hook := read(filepath.Join(s.ownHooks(), "pre-commit")); {
	case forward:
		err = errors.Join(s.installForwarding(), s.removeFromHooks())
	case isLefthook(hook):
		err = errors.Join(s.removeForwarding(), s.installInLefthook())
	case isFramework(hook) && frameworkRunsGates(s.repo.Root):
		s.report.Notes = append(s.report.Notes, "The pre-commit framework runs gm-check already, so no git hook was added.")
	default:
		err = errors.Join(s.removeForwarding(), s.addToHook(s.hookName()))
	}
	if err != nil {
		return err
	}
	return writeFile(s.installedMark(), "", 0o644)
}

// hookName is the file to join. The framework rewrites its own, but keeps and runs the legacy one.
func (s *site) hookName() string {
	if hook := filepath.Join(s.ownHooks(), "pre-commit"); isFramework(read(hook)) && isExecutable(hook) {
		return legacyName
	}
	return "pre-commit"
}

func (s *site) addToHook(name string) error {
	hook := filepath.Join(s.ownHooks(), name)
	kept := filepath.Join(s.ownHooks(), keptName)
	if !takesBlock(hook) {
		if exists(kept) {
			return fmt.Errorf("both %s and %s exist: keep one of them as %s", s.shown(hook), s.shown(kept), name)
		}
		if err := os.Rename(hook, kept); err != nil {
			return err
		}
		s.did("moved aside", kept)
	}
	if exists(kept) && (!exists(hook) || strings.Contains(read(hook), keptName)) {
		return s.apply(s.hookEdit(name, runKept+runGates()))
	}
	return s.apply(s.hookEdit(name, runGates()))
}

// takesBlock reports whether shell lines can be put into a hook without changing what it does.
func takesBlock(hook string) bool {
	info, err := os.Lstat(hook)
	if err != nil {
		return true
	}
	content := read(hook)
	isShell := regexp.MustCompile(`\A#!.*[/ ](ba|da|z|k|a)?sh( .*)?\n`).MatchString(content)
	runsAsShell := isShell && isExecutable(hook)
	return info.Mode().IsRegular() && (runsAsShell || strings.Contains(content, beginMark))
}

// readsOwnName reports whether a hook may act on the name that it is run by, as one that serves several hooks does.
func readsOwnName(content string) bool {
	return slices.ContainsFunc([]string{"\x00", "basename", "${0#", "argv[0]", "argv[1]", "$PROGRAM_NAME", "__file__"},
		func(sign string) bool { return strings.Contains(content, sign) })
}

func (s *site) removeFromHooks() error {
	var failures []error
	kept := filepath.Join(s.ownHooks(), keptName)
	// Other managers rename the hook that they find.
	for _, name := range []string{"pre-commit", legacyName, "pre-commit.old"} {
		e := s.hookEdit(name, "")
		calledKept := strings.Contains(read(e.path), keptName)
		failures = append(failures, s.undo(e))
		if calledKept && exists(kept) && !exists(e.path) {
			failures = append(failures, os.Rename(kept, e.path))
			s.did("put back", e.path)
		}
	}
	if hook := filepath.Join(s.ownHooks(), "pre-commit"); exists(kept) && !exists(hook) {
		failures = append(failures, os.Rename(kept, hook))
		s.did("put back", hook)
	} else if exists(kept) {
		s.report.Notes = append(s.report.Notes, fmt.Sprintf(
			"%s is the hook from before git gm. It no longer runs, since %s has changed: join the two.", s.shown(kept), s.shown(hook)))
	}
	return errors.Join(failures...)
}

func isFramework(hook string) bool { return strings.Contains(hook, "File generated by pre-commit") }

func frameworkRunsGates(root string) bool {
	return regexp.MustCompile(`(?m)^[^#\n]*\bid: *["']?gm-check\b`).MatchString(readIn(root, filepath.Join(root, ".pre-commit-config.yaml")))
}

func isExecutable(file string) bool {
	info, err := os.Stat(file)
	if err != nil || info.IsDir() {
		return false
	}
	return runtime.GOOS == "windows" || info.Mode()&0o111 != 0
}
