package saving

import (
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"gitgm/gates/internal/disposable"
	"gitgm/gates/internal/gate"
	"gitgm/gates/secret"
	"gitgm/gitops"
	"gitgm/gitops/store"
)

// Flaw is something in a commit that a checkpoint would have left out. Root is empty for the commit's message.
type Flaw struct {
	Commit gitops.OID
	Omission
}

func (f Flaw) String() string {
	if f.Root == "" {
		return fmt.Sprintf("the message of %s holds %s", f.Commit.Short(), f.Why)
	}
	return fmt.Sprintf("%s adds %s: %s", f.Commit.Short(), f.Root, f.Why)
}

// Flaws searches commits that a push would publish, and returns the oldest flaw first.
// A secret that a later commit removes still counts, as every clone gets both commits.
func Flaws(s *gate.Subject, commits []gitops.Commit) ([]Flaw, error) {
	found := make([][]Flaw, len(commits))
	remembered := func(i int) store.CacheEntry {
		return s.Repo.Store.Cache("flaws-in-commit", store.Program(), string(commits[i].ID))
	}
	var unknown []gitops.Commit
	var ids []gitops.OID
	var places []int
	for i, commit := range commits {
		// It seems to add the whole project, which a remote has already.
		if len(commit.Parents) == 0 && s.Repo.IsShallowEdge(commit.ID) {
			continue
		}
		if !remembered(i).Load(&found[i]) {
			unknown = append(unknown, commit)
			ids = append(ids, commit.ID)
			places = append(places, i)
		}
	}
	changes, err := s.Repo.CommitChanges(unknown)
	if err != nil {
		return nil, err
	}
	authorships, err := s.Repo.Authorships(ids)
	if err != nil {
		return nil, err
	}
	var searches errgroup.Group
	searches.SetLimit(runtime.GOMAXPROCS(0))
	for _, i := range places {
		searches.Go(func() (err error) {
			id := commits[i].ID
			found[i], err = flawsIn(s.Repo, commits[i], changes[id], authorships[id].Message)
			if err != nil {
				return fmt.Errorf("cannot search %s for secrets: %w", id.Short(), err)
			}
			remembered(i).Store(found[i])
			return nil
		})
	}
	if err := searches.Wait(); err != nil {
		return nil, err
	}
	slices.Reverse(found)
	return slices.Concat(found...), nil
}

func flawsIn(repo *gitops.Repo, commit gitops.Commit, changes []gitops.Change, message string) ([]Flaw, error) {
	repo.Objects.Prefetch(changes)
	var flaws []Flaw
	inMessage, found, err := secret.Added("COMMIT_EDITMSG", nil, strings.NewReader(message))
	if err != nil {
		return nil, err
	}
	if found {
		flaws = append(flaws, Flaw{commit.ID, asSecret("", secret.Match{Kind: inMessage.Kind})})
	}
	unwanted := slices.Concat(disposableIn(repo, commit, changes), tooLargeIn(repo, commit, changes))
	flaws = append(flaws, slices.DeleteFunc(unwanted, func(flaw Flaw) bool { return wasIncluded(message, flaw.Root) })...)
	edits, err := editsIn(repo, commit, changes)
	if err != nil {
		return nil, err
	}
	for _, e := range edits {
		found, err := search(repo, e)
		if err != nil {
			return nil, err
		}
		if found.Kind != "" {
			flaws = append(flaws, Flaw{commit.ID, asSecret(e.path, found)})
		}
	}
	return flaws, nil
}

// disposableIn finds only what would do harm, and is beyond doubt: someone chose to commit these files.
func disposableIn(repo *gitops.Repo, commit gitops.Commit, changes []gitops.Change) []Flaw {
	var parent gitops.OID
	if len(commit.Parents) > 0 {
		parent = commit.Parents[0]
	}
	finder := disposable.NewFinder(repo.FilesAt(commit.ID), repo.FilesAt(parent))
	removed := removalsIn(changes)
	var flaws []Flaw
	for _, change := range changes {
		if change.Old.Exists() || removed.byContent[change.New.ID] {
			continue
		}
		match, _ := finder.Untracked(change.Path)
		isTree := match.Sure && match.Root != change.Path && match.Kind != disposable.Cache
		if isTree || match.Kind == disposable.OutsideLink {
			flaws = append(flaws, Flaw{commit.ID, Omission{Cause: Disposable, Why: string(match.Kind), Root: match.Root}})
		}
	}
	return slices.Compact(flaws)
}

// tooLargeIn finds the files that a commit brings past the limit. One in LFS is only a pointer here.
func tooLargeIn(repo *gitops.Repo, commit gitops.Commit, changes []gitops.Change) []Flaw {
	removed := removalsIn(changes)
	var flaws []Flaw
	for _, change := range changes {
		if isLarge(repo, change.New) && !isLarge(repo, change.Old) && !removed.byContent[change.New.ID] {
			flaws = append(flaws, Flaw{commit.ID, asTooLarge(change.Path)})
		}
	}
	return flaws
}

func editsIn(repo *gitops.Repo, commit gitops.Commit, changes []gitops.Change) ([]edit, error) {
	if len(commit.Parents) > 1 {
		return editsInMerge(repo, commit)
	}
	removed := removalsIn(changes)
	var edits []edit
	for _, change := range changes {
		if e, hasNews := removed.editOf(change); hasNews {
			edits = append(edits, e)
		}
	}
	return edits, nil
}

// editsInMerge lists the files that a merge has in a version that none of its parents has.
func editsInMerge(repo *gitops.Repo, merge gitops.Commit) ([]edit, error) {
	changes, err := repo.Diff(merge.Parents[0], merge.ID)
	if err != nil {
		return nil, err
	}
	edits, err := editsIn(repo, gitops.Commit{}, changes)
	if err != nil {
		return nil, err
	}
	var own []edit
	for _, e := range edits {
		for _, parent := range merge.Parents[1:] {
			version, err := repo.FilesAt(parent).Blob(e.path)
			if err != nil {
				return nil, err
			}
			if version.IsFile() {
				e.before = append(e.before, version.ID)
			}
		}
		if !slices.Contains(e.before, e.after) {
			own = append(own, e)
		}
	}
	return own, nil
}
