package audit

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"gitgm/gates/internal/rules/completion"
	"gitgm/gates/ledger"
	"gitgm/gates/phrase"
	"gitgm/gates/saving"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/lane"
	"gitgm/gitops/remotes"
	"gitgm/gitops/save"
)

// Waiver is a waiver on record for a branch.
type Waiver struct {
	Rule string `json:"rule"`
	Path string `json:"path"`
	Why  string `json:"why"`
}

// UnfinishedStop is a stop that was allowed with work unfinished.
type UnfinishedStop struct {
	Time     time.Time `json:"time"`
	Rules    []string  `json:"rules"`
	Snapshot string    `json:"snapshot"`
}

// Stranded is work that no branch holds.
type Stranded struct {
	// Kind is worktree, detached or snapshot.
	Kind  string    `json:"kind"`
	Where string    `json:"where"`
	What  string    `json:"what"`
	Next  step.Step `json:"next"`
}

// addRecords adds what the ledger says of a branch. A stop also shows that an agent worked there.
func (a *auditor) addRecords(branch *Branch) {
	waivers, _ := ledger.Of[ledger.Waiver](a.Ledger(), branch.lane) // the ledger gate reports a failure
	for _, waiver := range waivers {
		branch.Waivers = append(branch.Waivers, Waiver{waiver.Body.Rule, waiver.Body.Path, waiver.Body.Why})
	}
	stops, _ := ledger.Of[ledger.Stop](a.Ledger(), branch.lane)
	for _, stop := range stops {
		if stop.Body.Outcome == ledger.StopUnfinished {
			branch.UnfinishedStops = append(branch.UnfinishedStops, UnfinishedStop{stop.Time, stop.Body.Rules, stop.Body.Snapshot})
		}
		if branch.Agent == "" && stop.Body.Client != "" {
			branch.Agent = stop.Body.Client
			branch.Evidence = []string{"the ledger has a stop by " + stop.Body.Client}
		}
	}
}

// endsInCheckpoint reports whether the last commit is a checkpoint, and no summary or finish has followed it.
func (a *auditor) endsInCheckpoint(lane *gitops.Lane) bool {
	message := a.authorships[lane.Head].Message
	return completion.EndsInCheckpoint(a.Ledger(), lane, strings.Contains(message, "\n"+saving.CheckpointTrailer+":") || halfDone().MatchString(message))
}

// halfDone matches the checkpoints of agents that never had git gm, and not a subject such as "Checkpoint the model".
var halfDone = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\[?(wip([\s:!(\]]|$)|checkpoint( ?[:\]\n]|$| before ))`)
})

// stranded looks in every worktree, whoever works there.
func (a *auditor) stranded() ([]Stranded, error) {
	var found []Stranded
	for _, lane := range slices.Concat(a.lanes.List, a.lanes.Aside) {
		where := lane.Worktree.Path
		if where == "" {
			continue
		}
		if unsaved := a.unsavedFiles(lane); unsaved > 0 {
			found = append(found, Stranded{"worktree", where,
				fmt.Sprintf("%s in no commit, on %s", phrase.Count(unsaved, "file"), lane.Name), step.GM("checkpoint").In(where)})
		}
		if lane.Branch != "" || lane.Head == "" {
			continue
		}
		commits, err := remotes.Unreferenced(a.Repo(), lane.Head)
		if err != nil {
			return nil, err
		}
		if len(commits) > 0 {
			found = append(found, Stranded{"detached", where, phrase.Count(len(commits), "commit") + " on no branch", rescue(lane.Head)})
		}
	}
	refs, err := a.Repo().Refs()
	for _, ref := range refs {
		if strings.HasPrefix(ref.Name, save.SnapshotPrefix) && !ref.Broken && a.holdsUnsavedWork(ref) {
			found = append(found, Stranded{"snapshot", ref.Name, "saved on " + ref.Time.Format(time.DateOnly), rescue(ref.ID)})
		}
	}
	return found, err
}

func rescue(commit gitops.OID) step.Step {
	return step.Git("branch", "rescued/"+commit.Short(), commit.Short())
}

// holdsUnsavedWork reports whether a snapshot has content that neither the base nor any branch has.
func (a *auditor) holdsUnsavedWork(snapshot gitops.Ref) bool {
	lane, err := lane.OfRange(a.Repo(), snapshot.Name, a.lanes.Base, snapshot.ID)
	if err != nil {
		return true
	}
	heads := []gitops.OID{a.lanes.Base.ID}
	for _, other := range a.branches() {
		if other.Branch != "" {
			heads = append(heads, other.Head)
		}
	}
	return !slices.ContainsFunc(heads, func(head gitops.OID) bool {
		return !slices.ContainsFunc(lane.Changes, func(change gitops.Change) bool {
			blob, _ := a.Repo().FilesAt(head).Blob(change.Path)
			return blob != change.New
		})
	})
}

func (a *auditor) unsavedFiles(lane *gitops.Lane) int {
	if len(lane.Uncommitted) == 0 {
		return 0
	}
	work, _ := saving.Unsaved(a.Alone(lane)) // a worktree that cannot be read has a Problem
	return len(slices.DeleteFunc(work, func(w saving.Work) bool { return !w.NeedsSaving() }))
}
