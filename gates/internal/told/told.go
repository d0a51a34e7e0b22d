// Package told remembers, in this clone, what a lane's commits and edits were told of other lanes.
// A record that is lost only has a warning said again.
package told

import (
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/internal/rules/overlap"
	"gitgm/gitops"
	"gitgm/gitops/store"
)

// lasting are the rules that hold for a file as a whole, and so would fire again at each commit to it.
var lasting = []string{overlap.File.ID, overlap.Conflict.ID, overlap.Claimed.ID, overlap.Base.ID}

// topic is the same for a finding while the lines around it move.
type topic struct {
	Rule, Path, Lane string
	Resolvable       bool
}

// telling is what a commit was told on a topic.
type telling struct {
	Level gate.Level
	// Places counts the conflicts in the file.
	Places int
	// Head is the lane's last commit at the time. While it still is, the commit that was told has not been made.
	Head gitops.OID
}

type tellings map[topic]telling

func entryOf(s *gate.Subject, kind string) store.StateEntry {
	return s.Repo.Store.State(kind, s.Lane.Worktree.Path, s.Lane.Name)
}

// News leaves out what the lane was told at an earlier commit, but never an error. For a commit, it notes what is told now.
func News(s *gate.Subject, findings []gate.Finding) []gate.Finding {
	pairs := overlap.Unfold(findings)
	entry := entryOf(s, "told")
	var before tellings
	entry.Load(&before)
	now := tellingsOf(s, pairs)
	if len(before)+len(now) == 0 {
		return findings
	}
	committed := s.Lane.With(nil)
	isOld := map[topic]bool{}
	for key, said := range now {
		earlier, wasTold := before[key]
		wasInFile := gitops.HasChange(committed.Changes, key.Path)
		isSinceCommitted := wasTold && wasInFile && earlier.Head != s.Lane.Head
		if isSinceCommitted && said.repeats(earlier) {
			isOld[key] = true
			said.Head = earlier.Head
			now[key] = said
		}
	}
	if s.View == gate.Index {
		now.keepUnjudged(before, s.Changes, committed)
		entry.Store(now)
	}
	return slices.DeleteFunc(pairs, func(f gate.Finding) bool { return isLasting(s, f) && isOld[topicOf(f)] })
}

// repeats reports whether there is nothing to add to an earlier telling. An error refused its commit, so it counts as none.
func (t telling) repeats(earlier telling) bool {
	isNoWorse := t.Level.Weight() <= earlier.Level.Weight() && t.Places <= earlier.Places
	return isNoWorse && earlier.Level != gate.Error
}

// keepUnjudged carries over what was told of the lane's files that this commit does not touch.
func (t tellings) keepUnjudged(before tellings, judged []gitops.Change, committed *gitops.Lane) {
	for key, earlier := range before {
		isJudged := gitops.HasChange(judged, key.Path)
		isInFile := gitops.HasChange(committed.Changes, key.Path)
		_, isToldNow := t[key]
		if isInFile && !isJudged && !isToldNow {
			t[key] = earlier
		}
	}
}

func tellingsOf(s *gate.Subject, pairs []gate.Finding) tellings {
	now := tellings{}
	for _, finding := range pairs {
		if !isLasting(s, finding) {
			continue
		}
		said := now[topicOf(finding)]
		said.Head = s.Lane.Head
		said.Places += len(finding.Related)
		if finding.Level.Weight() > said.Level.Weight() {
			said.Level = finding.Level
		}
		now[topicOf(finding)] = said
	}
	return now
}

func isLasting(s *gate.Subject, f gate.Finding) bool {
	isAboutOtherLane := len(f.Related) > 0 && f.Related[0].Lane != f.Lane
	// An agent that is new to the lane must hear of its conflicts and claims before it edits there.
	if s.View != gate.Index {
		return isAboutOtherLane && f.Rule == overlap.File.ID
	}
	return isAboutOtherLane && slices.Contains(lasting, f.Rule)
}

func topicOf(f gate.Finding) topic {
	return topic{Rule: f.Rule, Path: f.Path, Lane: f.Related[0].Lane, Resolvable: f.Resolvable}
}
