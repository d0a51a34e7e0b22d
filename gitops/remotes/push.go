package remotes

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// ErrOvertaken is a push that was refused for commits that this clone has not fetched.
var ErrOvertaken = errors.New("the remote has commits on this branch that are not here")

// PushBranch pushes head to a destination, and nothing else: no later commit, no tag and no submodule. It never forces.
// Env holds extra KEY=value settings for git and its hooks.
func PushBranch(r *gitops.Repo, d Destination, head gitops.OID, env []string) error {
	var warnings string
	hookOutput, err := r.Git.Run(git.Command{Online: true, Env: env, Warnings: &warnings,
		Args: pushArgs(r, d.Remote, string(head)+":"+gitops.LocalPrefix+d.Branch)})
	if err != nil && strings.Contains(err.Error(), "(fetch first)") {
		return ErrOvertaken
	}
	// Git passes a pre-push hook's output on as its own, and that is where a test runner says what failed.
	if said := strings.TrimSpace(string(hookOutput)); err != nil && said != "" {
		return fmt.Errorf("%w\n%s", err, said)
	}
	if err != nil {
		return err
	}
	if !d.HasUpstream {
		_ = setUpstream(r, d) // it is only a convenience
	}
	if !d.Tracked {
		lastSeen(r, d).Store(head)
	}
	// A push that arrived is a success to git, even if this clone has no record of it.
	if d.Tracked && strings.Contains(warnings, "error: ") {
		return notePush(r, d, head)
	}
	return nil
}

func pushArgs(r *gitops.Repo, remote, refspec string, flags ...string) []string {
	// Nobody could check out a commit whose submodule's commit stayed here.
	submodules := "check"
	if slices.Contains([]string{"no", "false"}, r.Config().Get("push.recursesubmodules")) {
		submodules = "no"
	}
	push := []string{"-c", "advice.pushUpdateRejected=false", "push", "--quiet", "--no-follow-tags", "--recurse-submodules=" + submodules}
	return slices.Concat(push, flags, []string{"--", remote, refspec})
}

func setUpstream(r *gitops.Repo, d Destination) error {
	if err := r.SetConfig(gitops.BranchKey(d.Branch, "remote"), d.Remote); err != nil {
		return err
	}
	return r.SetConfig(gitops.BranchKey(d.Branch, "merge"), gitops.LocalPrefix+d.Branch)
}

// notePush moves the tracking ref, as git does after a push.
func notePush(r *gitops.Repo, d Destination, head gitops.OID) error {
	config := r.Config()
	if err := r.Git.Write(git.Args("update-ref", "-m", "update by push", trackingRef(config, d.Remote, d.Branch), string(head))); err != nil {
		return fmt.Errorf("%s has the commits, but this clone cannot note that: %w", d.Remote, err)
	}
	return nil
}

// DeleteBranch deletes a destination's branch, but only while it holds what this clone last saw there.
func DeleteBranch(r *gitops.Repo, d Destination) error {
	ref := gitops.LocalPrefix + d.Branch
	_, err := r.Git.Run(git.Command{Online: true, Args: []string{
		"push", "--quiet", "--no-verify", "--force-with-lease=" + ref + ":" + string(d.ID), "--", d.Remote, ":" + ref}})
	return err
}
