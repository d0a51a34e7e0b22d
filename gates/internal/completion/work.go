package completion

import (
	"io/fs"
	"strings"

	"gitgm/gates/internal/source"
	"gitgm/gates/secret"
	"gitgm/gitops"
	"gitgm/prd"
)

const (
	// maxFileSize is where GitHub starts to warn. A file once pushed stays in every clone.
	maxFileSize = 50 << 20
	// maxSearchedSize bounds the search for secrets.
	maxSearchedSize = 1 << 20

	planningFolder = ".planning/"
)

// Work is an uncommitted path, with what a checkpoint makes of it.
type Work struct {
	gitops.Pending
	// Hazard, such as "a likely secret", says why no checkpoint takes it.
	Hazard string
	// UntrackedPlan marks a file of a plan that its user keeps out of git.
	UntrackedPlan bool
}

// Unsaved lists the uncommitted work of a lane whose worktree has been read.
func Unsaved(repo *gitops.Repo, lane *gitops.Lane) ([]Work, error) {
	// A failure to read the worktree must not pass for a clean one.
	if lane.Problem != nil {
		return rescan(repo, lane)
	}
	return assess(repo, lane, lane.Uncommitted), nil
}

func rescan(repo *gitops.Repo, lane *gitops.Lane) ([]Work, error) {
	pending, err := repo.Status(lane.Worktree)
	return assess(repo, lane, pending), err
}

func assess(repo *gitops.Repo, lane *gitops.Lane, pending []gitops.Pending) []Work {
	if len(pending) == 0 {
		return nil
	}
	changes := map[string]gitops.Change{}
	for _, change := range lane.SinceHead() {
		changes[change.Path] = change
	}
	attributes := repo.Attributes(lane)
	_, err := fs.Stat(repo.FS(lane.Head, nil), strings.TrimSuffix(planningFolder, "/"))
	tracksPlanning := err == nil
	work := make([]Work, len(pending))
	for i, p := range pending {
		inPlanning := strings.HasPrefix(p.Path, planningFolder)
		work[i] = Work{
			Pending: p, Hazard: hazard(repo, attributes, p, changes[p.Path]),
			UntrackedPlan: p.State == gitops.Untracked && isPlanPath(p.Path) && (!inPlanning || !tracksPlanning),
		}
	}
	return work
}

// Savable keeps the work that a checkpoint takes unasked.
func Savable(work []Work) []gitops.Pending {
	var savable []gitops.Pending
	for _, w := range work {
		if w.Hazard == "" && !w.UntrackedPlan {
			savable = append(savable, w.Pending)
		}
	}
	return savable
}

func isPlanPath(file string) bool {
	return strings.HasPrefix(file, planningFolder) || prd.IsPlanFile(file)
}

func hazard(repo *gitops.Repo, attributes *gitops.Attributes, p gitops.Pending, change gitops.Change) string {
	switch {
	case p.State == gitops.NestedRepository:
		return "a repository of its own"
	case p.State == gitops.DirtySubmodule:
		return "a submodule with uncommitted work"
	case secret.IsSecretFile(p.Path) && (p.Forgotten() || !change.Old.Exists() && (change.New.IsFile() || change.Path == "" && p.State == gitops.Untracked)):
		return "a likely secret"
	case !change.New.IsFile():
		return ""
	}
	size, _ := repo.BlobSize(change.New.ID)
	if size > maxSearchedSize {
		// A filter such as LFS keeps the content out of git's history.
		if filtered, _ := attributes.IsSet(p.Path, "filter"); size > maxFileSize && !filtered {
			return "a file over 50 MB"
		}
		return ""
	}
	after, _ := repo.ReadBlob(change.New.ID)
	var before []byte
	if change.Old.IsFile() {
		before, _ = repo.ReadBlob(change.Old.ID)
	}
	if secret.AddedKey(before, after) {
		return "a likely secret (a private key)"
	}
	if kind, found := secret.AddedToken(before, after); found && !source.IsTest(p.Path) {
		return "a likely secret (" + kind + ")"
	}
	// A project may track a .env of harmless defaults.
	if secret.IsSecretFile(p.Path) || secret.MayHoldSecrets(p.Path) {
		for line := range strings.Lines(string(after)) {
			if kind, found := secret.Find(line); found && !strings.Contains(string(before), strings.TrimSpace(line)) {
				return "a likely secret (" + kind + ")"
			}
		}
	}
	return ""
}
