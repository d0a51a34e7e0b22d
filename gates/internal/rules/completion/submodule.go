package completion

import (
	"errors"
	"fmt"
	"path"

	"gitgm/gates/internal/gate"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/remotes"
	"gitgm/gitops/submodules"
)

// unpushedSubmodules finds the commits that the lane points to, and that a fresh clone could not fetch.
func unpushedSubmodules(s *gate.Subject) ([]gate.Finding, error) {
	hasCheckout := s.View != gate.Commits && s.Lane.Worktree.Path != ""
	if !s.Config.Push || !hasCheckout || s.Lane.Head == "" {
		return nil, nil
	}
	pointers, err := ownPointers(s)
	if err != nil {
		return nil, err
	}
	return unpushedBelow(s, s.Repo, s.Lane.Worktree.Path, "", pointers)
}

// ownPointers lists the submodules that the lane has moved. On the base branch, where a push hides that, it lists all.
func ownPointers(s *gate.Subject) ([]gitops.File, error) {
	if s.Lane.OnBase() && s.Owns == nil {
		return s.Repo.Submodules(s.Lane.Head)
	}
	changes, err := committedWork(s)
	var pointers []gitops.File
	for _, change := range changes {
		if change.New.Mode == gitops.ModeSubmodule {
			pointers = append(pointers, gitops.File{Path: change.Path, Blob: change.New})
		}
	}
	return pointers, err
}

// unpushedBelow judges the submodules of one checkout, which lies at prefix in the lane.
func unpushedBelow(s *gate.Subject, repo *gitops.Repo, checkout, prefix string, pointers []gitops.File) ([]gate.Finding, error) {
	var findings []gate.Finding
	var failures error
	for _, pointer := range pointers {
		module, err := submodules.Open(repo, checkout, pointer.Path)
		if module != nil {
			var found []gate.Finding
			found, err = unpushedIn(s, module, path.Join(prefix, pointer.Path), pointer.ID)
			findings = append(findings, found...)
			module.Close()
		}
		failures = errors.Join(failures, err)
	}
	return findings, failures
}

func unpushedIn(s *gate.Subject, module *gitops.Repo, name string, commit gitops.OID) ([]gate.Finding, error) {
	// A commit that is not here was made elsewhere.
	if !module.Objects.HasCommit(commit) {
		return nil, nil
	}
	inner, err := module.Submodules(commit)
	if err != nil {
		return nil, err
	}
	// Git pushes a commit only after those that it points to.
	findings, err := unpushedBelow(s, module, module.Root, name, inner)
	if err != nil || len(findings) > 0 {
		return findings, err
	}
	published, err := remotes.IsPublished(module, commit)
	if published || err != nil {
		return nil, err
	}
	finding := gate.Finding{
		Rule: Unpushed.ID, Path: name, Next: submodulePush(module, commit),
		Message: fmt.Sprintf("the lane points to this submodule's commit %s, which is on none of its remotes", commit.Short()),
	}
	return []gate.Finding{finding}, nil
}

// submodulePush goes through a checkpoint, which searches for secrets, and never to a branch that others build on.
func submodulePush(module *gitops.Repo, commit gitops.OID) step.Step {
	push := step.GM("checkpoint", "--no-files", "--push")
	head, _ := module.ResolveCommit("HEAD") // with no HEAD, the switch is due too
	if head != commit || !saving.IsOnOwnBranch(module) {
		push = step.Git("switch", "-C", "work/"+commit.Short(), commit.Short()).Then(push)
	}
	if len(module.Config().Remotes()) == 0 {
		push = step.Join(step.Say("give it a remote with "), step.Git("remote", "add", "origin", "URL"), step.Say(", then")).Run(push)
	}
	return push.In(module.Root)
}
