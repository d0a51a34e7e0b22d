package plansource

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"gitgm/gates/internal/once"
	"gitgm/gitops"
	"gitgm/gitops/store"
	"gitgm/prd"
)

type reopenedKey struct{}

// ReopenedAt returns when another tool last opened an item again that it had closed, or made its plan anew
// after that was gone. A finish from before then does not count. It is zero for any other item.
func (s *Source) ReopenedAt(id string) time.Time {
	if s.name.File == "" {
		return time.Time{}
	}
	return once.Value(&s.read, reopenedKey{}, func() map[string]time.Time {
		view, err := s.Here()
		if err != nil {
			return nil // whatever needs the plan reports that
		}
		heads := []gitops.OID{view.home.Head}
		for _, t := range s.findBase().tips {
			heads = append(heads, t.commit)
		}
		times := map[string]time.Time{}
		for _, head := range slices.Compact(heads) {
			for id, at := range s.reopeningsUpTo(head) {
				if at.After(times[id]) {
					times[id] = at
				}
			}
		}
		return times
	})[id]
}

// reopeningsUpTo is empty where the history is out of reach, which proves nothing.
func (s *Source) reopeningsUpTo(head gitops.OID) map[string]time.Time {
	if head == "" {
		return nil
	}
	ids, _ := s.repo.CommitsChanging(head, maxVersions, s.name.File)
	if len(ids) < 2 {
		return nil
	}
	times, _ := store.Cached(s.repo.Store, "plan-reopenings", []string{s.name.String(), fmt.Sprint(ids)}, func() (map[string]time.Time, error) {
		commits, err := s.repo.CommitsByID(ids)
		if err != nil {
			return nil, err
		}
		return s.reopeningsIn(commits), nil
	})
	return times
}

// reopeningsIn reads versions of the plan, newest first.
func (s *Source) reopeningsIn(commits []gitops.Commit) map[string]time.Time {
	times := map[string]time.Time{}
	// openSince holds, for each item that the newest version has open, the oldest version so far that has too.
	var openSince map[string]time.Time
	read := 0
	wasGone := false
	for _, commit := range commits {
		version, err := s.writtenAt(commit.ID)
		if err != nil || read > maxItemsInVersions {
			break
		}
		read += len(version.Items)
		if openSince == nil {
			openSince = openItems(version, commit.Authored)
			continue
		}
		if wasGone && len(version.Sources) > 0 {
			maps.Copy(times, openSince)
			break
		}
		wasGone = len(version.Sources) == 0
		for id, since := range openSince {
			item, has := version.Item(id)
			if item.Done() {
				times[id] = since
				delete(openSince, id)
			} else if has {
				openSince[id] = commit.Authored
			}
		}
	}
	return times
}

func openItems(plan *prd.Plan, since time.Time) map[string]time.Time {
	open := map[string]time.Time{}
	for _, item := range plan.Items {
		if !item.Done() {
			open[item.ID] = since
		}
	}
	return open
}
