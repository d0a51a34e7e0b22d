package saving

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gates/internal/disposable"
	"gitgm/gates/internal/gate"
	"gitgm/gates/secret"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/remotes"
	"gitgm/gitops/submodules"
)

const ignoreFile = ".gitignore"

// LeftOut is a file, or a folder as a whole, that a checkpoint does not take.
type LeftOut struct {
	Omission
	// State is that of its first file.
	State gitops.UncommittedState
	// Next is what to do about it, and never commits it. Include is the way to commit it all the same, if there is one.
	Next, Include step.Step

	isNew, isStaged, isForgotten bool
}

// LeftOuts groups the work that a checkpoint does not take, and says what to do about each.
func LeftOuts(s *gate.Subject, work []Work) []LeftOut {
	var groups []LeftOut
	position := map[string]int{}
	for _, w := range work {
		if w.Cause == NoCause {
			continue
		}
		if _, seen := position[w.Root]; !seen {
			position[w.Root] = len(groups)
			groups = append(groups, LeftOut{Omission: w.Omission, State: w.State, isNew: w.isNew(), isForgotten: w.Forgotten()})
		}
		if w.State == gitops.Staged || w.State == gitops.Unstaged {
			groups[position[w.Root]].isStaged = w.isNew()
		}
	}
	for i, group := range groups {
		groups[i].Next = group.advice(s)
		if group.Includable() && !secret.IsSecretFile(group.Root) {
			groups[i].Include = CheckpointCommand(s, group.Root)
		} else if group.Cause == LikelySecret {
			groups[i].Include = ExplainSecret
		}
	}
	return groups
}

// RestoreCommand brings files back from a snapshot, and stages none of them.
func RestoreCommand(s *gate.Subject, ref string, paths []string) step.Step {
	return step.Git("restore", "--source="+ref, "--").With(Arguments(s, paths...)...)
}

func (l LeftOut) advice(s *gate.Subject) step.Step {
	again := CheckpointCommand(s, l.Root)
	switch {
	case l.State == gitops.DirtySubmodule:
		return saveSubmodule(s, l.Root).Then(again)
	case l.Cause == Unsearchable:
		return step.Say("make it readable, then").Run(again)
	case l.Cause == OwnRepository:
		return step.Say("make it a submodule, or ignore it").Run(l.ignoreCommand(s))
	case l.Cause == LikelySecret && l.Line > 0 && l.isNew:
		return step.Say("move the secret out of line %d and checkpoint again; or, if the file is not for git", l.Line).Run(l.ignoreCommand(s))
	case l.isNew || l.isForgotten:
		return step.Say("ignore it").Run(l.ignoreCommand(s))
	case l.match.Kind == disposable.OutsideLink:
		return step.Say("put the committed file back").Run(step.Git("restore", "--staged", "--worktree", "--").With(Arguments(s, l.Root)...))
	case l.Cause == TooLarge:
		return step.Say("make it smaller, or track it with git lfs, then").Run(again)
	}
	return step.Say("move the secret to a file that git ignores, then").Run(again)
}

// saveSubmodule is the checkpoint inside a submodule. Most are detached or on a long-lived branch, from which it would push nothing.
func saveSubmodule(s *gate.Subject, name string) step.Step {
	dir := filepath.Join(s.Lane.Worktree.Path, name)
	checkpoint := step.GM("checkpoint").In(dir)
	module, _ := submodules.Open(s.Repo, s.Lane.Worktree.Path, name) // the checkpoint reports one that cannot be opened
	if module == nil {
		return checkpoint
	}
	defer module.Close()
	if IsOnOwnBranch(module) {
		return checkpoint
	}
	return step.Git("switch", "-c", "work/"+s.Lane.Head.Short()).In(dir).Then(checkpoint)
}

// IsOnOwnBranch reports whether a repository has a branch checked out that is not long-lived.
func IsOnOwnBranch(repo *gitops.Repo) bool {
	worktrees, err := repo.Worktrees()
	return err == nil && slices.ContainsFunc(worktrees, func(w gitops.Worktree) bool {
		return w.Path == repo.Root && w.Branch != "" && !remotes.IsLongLived(repo, w.Branch)
	})
}

// ignoreCommand adds a line to the root's .gitignore, and saves that.
func (l LeftOut) ignoreCommand(s *gate.Subject) step.Step {
	line := l.match.IgnoreLine
	if line == "" {
		line = disposable.IgnoreLine(l.Root)
	}
	file := strings.Repeat("../", strings.Count(s.Repo.Prefix, "/")) + ignoreFile
	write := step.Program("echo", line)
	content, _ := os.ReadFile(filepath.Join(s.Lane.Worktree.Path, ignoreFile)) // there may be none yet
	if len(content) > 0 && !bytes.HasSuffix(content, []byte("\n")) {
		write = step.Program("printf", `\n%s\n`, line)
	} else if strings.Contains(line, `\`) {
		write = step.Program("printf", `%s\n`, line)
	}
	var unstage step.Step
	if l.isStaged {
		unstage = step.Git("reset", "-q", "--").With(Arguments(s, l.Root)...)
	}
	saved := []string{ignoreFile}
	if l.isForgotten {
		saved = append(saved, l.Root)
	}
	return unstage.Then(write.Shell(">> " + file)).Then(CheckpointCommand(s, saved...))
}

// IsSandboxStub reports whether the file is an empty stand-in that an agent's sandbox has mounted there.
func (l LeftOut) IsSandboxStub() bool { return l.match.Kind == disposable.SandboxStub }
