package remotes

import (
	"errors"
	"fmt"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
)

// RefusedError is a push after which the remote's branch stands where it stood.
type RefusedError struct {
	// Said is what the remote, git and a pre-push hook printed.
	Said string
	// ByOwnHook is set if this clone's pre-push hook stopped it, and not the remote.
	ByOwnHook bool
}

func (e *RefusedError) Error() string { return e.Said }

// Advance moves a remote's branch from one commit to a later one, and never forces. It returns [ErrOvertaken] if
// the branch stands elsewhere, and a [*RefusedError] if it stayed. It asks the remote which, and reads no message.
func Advance(r *gitops.Repo, remote, branch string, from, to gitops.OID, env []string) error {
	ref := gitops.LocalPrefix + branch
	var warnings string
	output, errPush := r.Git.Run(git.Command{
		Online: true, Env: env, Warnings: &warnings,
		// A remote in a folder runs as our child, and would keep its lock if it died with us. On a terminal, git may have to ask.
		Finishes: !git.HasTerminal(),
		Args:     pushArgs(r, remote, string(to)+":"+ref, "--porcelain"),
	})
	if errPush != nil {
		now, err := ReadRef(r, Peer{Remote: remote}, ref)
		switch {
		case err != nil:
			return fmt.Errorf("%s did not answer, so it is not known whether it took the push: %w", remote, errors.Join(errPush, r.Git.Context.Err()))
		case now == from:
			return refusalOf(r, remote, string(to)+":"+ref, warnings, string(output))
		case now != to:
			return ErrOvertaken
		}
	}
	if errPush == nil && !strings.Contains(warnings, "error: ") {
		return nil
	}
	// Git has not noted the push here. The next fetch will, if this cannot.
	if trackingRef(r.Config(), remote, branch) != "" {
		_ = notePush(r, Destination{Remote: remote, Branch: branch}, to)
	}
	return nil
}

// refusalOf reads a failed push. Git prints a line for the ref only once the pre-push hook has let it go.
func refusalOf(r *gitops.Repo, remote, refspec, warnings, output string) *RefusedError {
	refused := &RefusedError{Said: strings.TrimSpace(warnings + output)}
	if _, status, wasSent := strings.Cut(output, "!\t"+refspec+"\t"); wasSent {
		status, _, _ = strings.Cut(status, "\n")
		refused.Said = strings.TrimSpace(warnings + status)
		return refused
	}
	// A remote that lets this user only read refuses a dry run too.
	_, err := Contact(r, Peer{Remote: remote}, git.Command{Args: pushArgs(r, remote, refspec, "--dry-run", "--no-verify")})
	refused.ByOwnHook = err == nil
	return refused
}

// IsFetched reports whether a fetch from a remote would bring one of its branches.
func IsFetched(r *gitops.Repo, remote, branch string) bool {
	return trackingRef(r.Config(), remote, branch) != ""
}
