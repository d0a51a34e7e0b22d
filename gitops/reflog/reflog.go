// Package reflog reads what reflogs remember: how a branch began, which commits were made on it, and stashes.
//
// A reflog may be short, expired or turned off, so an empty answer only means "unknown".
package reflog

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"gitgm/gitops"
	"gitgm/gitops/internal/git"
	"gitgm/gitops/internal/gitdir"
)

// How git words the entries that matter here, in any language.
const (
	createdAction  = "branch: Created from "
	resetAction    = "branch: Reset to "
	renamedAction  = "Branch: renamed " + gitops.LocalPrefix
	checkoutAction = "checkout: moving from "
	pushAction     = "update by push"
)

// Entry is one value that a ref has had.
type Entry struct {
	ID   gitops.OID
	Time time.Time

	selector string // such as HEAD@{1700000000}
	action   string
	// parents and subject are the commit's.
	parents []string
	subject string
}

// Name tells the entry from the others of its reflog.
func (e Entry) Name() string { return fmt.Sprint(e.Time.Unix(), "-", e.ID) }

// Verb is the git command that moved the ref, such as commit or cherry-pick.
func (e Entry) Verb() string {
	verb, _, _ := strings.Cut(e.action, " ")
	return strings.TrimSuffix(verb, ":")
}

// CreatedFrom returns the start point as the user named it, if the entry made the branch.
func (e Entry) CreatedFrom() (string, bool) { return e.after(createdAction) }

// ResetTo returns the target as the user named it, if the entry is that of "switch -C", "checkout -B" or "branch -f".
func (e Entry) ResetTo() (string, bool) { return e.after(resetAction) }

// Checkout returns what a switch of HEAD left and went to. Git names a detached HEAD that it leaves by its commit.
func (e Entry) Checkout() (from, to string, ok bool) {
	rest, ok := e.after(checkoutAction)
	from, to, _ = strings.Cut(rest, " to ")
	return from, to, ok
}

func (e Entry) after(prefix string) (string, bool) {
	if rest, ok := strings.CutPrefix(e.action, prefix); ok {
		return rest, true
	}
	return "", false
}

// Log is the entries of a reflog, newest first.
type Log []Entry

// MovesBy returns the commits that a ref was moved to by a program that named itself so, as in GIT_REFLOG_ACTION.
func (l Log) MovesBy(action string) map[gitops.OID]bool {
	moves := map[gitops.OID]bool{}
	for _, entry := range l {
		if name, _, _ := strings.Cut(entry.action, ":"); name == action {
			moves[entry.ID] = true
		}
	}
	return moves
}

// Oldest returns the first entry on record, which for a young branch is the one that made it.
func (l Log) Oldest() (Entry, bool) {
	if len(l) == 0 {
		return Entry{}, false
	}
	return l[len(l)-1], true
}

// Read returns a ref's reflog.
func Read(r *gitops.Repo, ref string) Log {
	log, _ := read(r, "", ref, 0) // git fails on a ref with no reflog
	return log
}

// OfBranch returns a local branch's reflog.
func OfBranch(r *gitops.Repo, branch string) Log { return Read(r, gitops.LocalPrefix+branch) }

// HeadRef names a worktree's HEAD from any worktree.
func HeadRef(r *gitops.Repo, w gitops.Worktree) string {
	if w.GitDir == r.CommonDir {
		return "main-worktree/HEAD"
	}
	return "worktrees/" + filepath.Base(w.GitDir) + "/HEAD"
}

// read runs git in a worktree, or with an empty dir in the Repo's own. A limit of 0 is none.
func read(r *gitops.Repo, dir, ref string, limit int) (Log, error) {
	args := []string{"log", "--walk-reflogs", "--no-show-signature", "--date=unix", "--format=%H%x00%P%x00%gd%x00%gs%x00%s"}
	if limit > 0 {
		args = append(args, "-n", strconv.Itoa(limit))
	}
	out, err := r.Git.Run(git.Command{Dir: dir, Args: append(args, ref, "--")})
	var log Log
	for _, line := range git.Records(out, "\n") {
		f := strings.SplitN(line, "\x00", 5)
		if len(f) != 5 {
			continue
		}
		entry := Entry{ID: gitops.OID(f[0]), parents: strings.Fields(f[1]), selector: f[2], action: f[3], subject: f[4]}
		seconds := entry.selector[strings.LastIndex(entry.selector, "{")+1:]
		entry.Time = git.UnixTime(strings.TrimSuffix(seconds, "}"))
		log = append(log, entry)
	}
	return log, err
}

// MayHaveReset is false only if no entry of a branch's reflog has a ResetTo. It starts no git.
func MayHaveReset(r *gitops.Repo, branch string) bool {
	content, isFile := fileOf(r, gitops.LocalPrefix+branch)
	return !isFile || bytes.Contains(content, []byte(resetAction))
}

// MayHaveLeft is false only if a HeadRef has not left a branch since its reflog had so many entries. It starts no git.
func MayHaveLeft(r *gitops.Repo, headRef, branch string, since int) bool {
	content, isFile := fileOf(r, headRef)
	entries := bytes.SplitN(content, []byte("\n"), since+1)
	return !isFile || bytes.Contains(entries[len(entries)-1], []byte(checkoutAction+branch+" to "))
}

// fileOf reads the file that holds a ref's reflog. isFile is false where reflogs are not files.
func fileOf(r *gitops.Repo, ref string) (content []byte, isFile bool) {
	if gitdir.Has(r.CommonDir, "reftable") {
		return nil, false
	}
	file := filepath.Join("logs", ref)
	if worktree, isHead := strings.CutSuffix(ref, "/HEAD"); isHead && !strings.HasPrefix(ref, "refs/") {
		file = filepath.Join(strings.TrimPrefix(worktree+"/", "main-worktree/"), "logs", "HEAD")
	}
	content, _ = os.ReadFile(filepath.Join(r.CommonDir, file)) // a ref may have no reflog
	return content, true
}

// cacheKey changes whenever a ref's reflog does, which its commit need not.
func cacheKey(r *gitops.Repo, ref string) []string {
	content, isFile := fileOf(r, ref)
	if !isFile {
		content, _ = os.ReadFile(filepath.Join(r.CommonDir, "reftable", "tables.list")) // git cannot work without it
	}
	return []string{ref, string(content)}
}
