package saving

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gates/internal/disposable"
	"gitgm/gates/internal/gate"
	"gitgm/gitops"
	"gitgm/prd"
)

// maxFileSize is where GitHub starts to warn. A file once pushed stays in every clone.
const maxFileSize = 50 << 20

// markUnwanted finds what does not belong in a commit, whatever it holds.
func markUnwanted(s *gate.Subject, work []Work) {
	finder := disposable.NewFinder(os.DirFS(s.Lane.Worktree.Path), s.Repo.FilesAt(s.Lane.Head))
	attributes := s.Repo.FilesOf(s.Lane).Attributes()
	matches := make([]disposable.Match, len(work))
	for i, w := range work {
		if w.isNew() || w.becomesLink() {
			matches[i], _ = finder.Untracked(w.Path)
		}
	}
	moved := movedRoots(work, matches, removalsIn(s.Lane.SinceHead()))
	large := largeAmong(s, work)
	for i, w := range work {
		match := matches[i]
		if moved[match.Root] || !w.isNew() && match.Kind != disposable.OutsideLink {
			match = disposable.Match{}
		}
		if match.Kind != "" && isDeclared(s, w.Path, match) {
			work[i].Included = match.Root
			match = disposable.Match{}
		}
		switch {
		case match.Kind != "":
			work[i].Omission = asDisposable(match)
		case w.State == gitops.NestedRepository || w.isNew() && isEmbedded(s, w.Change):
			work[i].Omission = Omission{Cause: OwnRepository, Why: "a repository of its own", Root: w.Path}
		case w.State == gitops.DirtySubmodule:
			work[i].Omission = Omission{Cause: OwnRepository, Why: "a submodule with uncommitted work", Root: w.Path}
		case large[w.Path] && !isFiltered(attributes, w.Path):
			work[i].Omission = asTooLarge(w.Path)
		}
	}
}

func (w Work) isNew() bool {
	isUntracked := w.State == gitops.Untracked || w.State == gitops.NestedRepository
	return isUntracked || w.Change.New.Exists() && !w.Change.Old.Exists()
}

// becomesLink reports whether a link has taken the place of a committed file.
func (w Work) becomesLink() bool {
	return w.Change.Old.IsFile() && w.Change.New.Mode == gitops.ModeSymlink
}

// movedRoots finds what only looks disposable, and is mostly committed files under a new name.
// To leave those out would publish their deletion alone.
func movedRoots(work []Work, matches []disposable.Match, removed removals) map[string]bool {
	majority := map[string]int{}
	for i, match := range matches {
		if match.Kind == "" || match.Sure {
			continue
		}
		if removed.byContent[work[i].Change.New.ID] {
			majority[match.Root]++
		} else {
			majority[match.Root]--
		}
	}
	moved := map[string]bool{}
	for root, lead := range majority {
		moved[root] = lead > 0
	}
	return moved
}

func asDisposable(match disposable.Match) Omission {
	return Omission{Cause: Disposable, Why: string(match.Kind), Root: match.Root, match: match}
}

func asTooLarge(file string) Omission {
	return Omission{Cause: TooLarge, Why: "a file over 50 MB", Root: file}
}

// isDeclared reports whether the lane's item names the very file or folder that looks disposable.
func isDeclared(s *gate.Subject, file string, match disposable.Match) bool {
	for _, item := range claimedItems(s) {
		item.Files = slices.DeleteFunc(slices.Clone(item.Files), func(pattern string) bool { return !asDisposable(match).Covers(pattern) })
		if item.Declares(file) {
			return true
		}
	}
	return false
}

type claimedKey struct{ lane string }

func claimedItems(s *gate.Subject) []prd.Item {
	items, _ := gate.Shared(s.Inputs, claimedKey{s.Lane.Name}, func() ([]prd.Item, error) {
		return ItemsByID(s, s.Claims.ItemsOf(s.Lane)), nil
	})
	return items
}

// isEmbedded reports whether "git add" took in a repository that no clone could fetch, as it is no submodule.
func isEmbedded(s *gate.Subject, change gitops.Change) bool {
	if change.New.Mode != gitops.ModeSubmodule {
		return false
	}
	modules, _ := os.ReadFile(filepath.Join(s.Lane.Worktree.Path, ".gitmodules")) // with none, there is no submodule
	return !strings.Contains(string(modules), change.Path)
}

// largeAmong picks the paths of the work that is too large.
func largeAmong(s *gate.Subject, work []Work) map[string]bool {
	small := s.ClearedIn(s.Lane, "size", len(work))
	defer small.Save()
	var unclear []gitops.Change
	for i := range work {
		content := gitops.Change{Path: work[i].Path, New: work[i].Change.New}
		if content.New.IsFile() && !small.Has(content) {
			unclear = append(unclear, content)
		}
	}
	s.Repo.Objects.Prefetch(unclear)
	large := map[string]bool{}
	for _, change := range unclear {
		if isLarge(s.Repo, change.New) {
			large[change.Path] = true
		} else {
			small.Add(change)
		}
	}
	return large
}

func isLarge(repo *gitops.Repo, blob gitops.Blob) bool {
	if !blob.IsFile() {
		return false
	}
	size, _ := repo.Objects.BlobSize(blob.ID) // the search for secrets reports a file that cannot be read
	return size > maxFileSize
}

// isFiltered reports whether a filter such as LFS decides what git's history gets of a file.
func isFiltered(attributes *gitops.Attributes, file string) bool {
	filtered, _ := attributes.IsSet(file, "filter") // if that is unknown, the limit holds
	return filtered
}

// ItemsByID returns those of these items that the subject's plan has.
func ItemsByID(s *gate.Subject, ids []string) []prd.Item {
	if len(ids) == 0 {
		return nil
	}
	plan, err := s.Plan()
	if err != nil {
		return nil // the plan gate reports it
	}
	var items []prd.Item
	for _, id := range ids {
		if item, ok := plan.Item(id); ok {
			items = append(items, item)
		}
	}
	return items
}
