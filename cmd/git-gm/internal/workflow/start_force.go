package workflow

import (
	"fmt"
	"slices"

	"gitgm/gates/ledger"
	"gitgm/gates/phrase"
	"gitgm/gates/step"
	"gitgm/prd"
)

// inProgress is the work that an item would start beside: all that --force can override.
type inProgress struct {
	item string
	// running holds the ids of the items in progress, and dependent those that the item is not independent of.
	running, dependent []string
	// conflict is that with the first of dependent.
	conflict prd.Conflict
	waveSize int
	// isReadOnly is set when no command can edit the item.
	isReadOnly bool
}

// findInProgress compares an item with those in progress. Counts picks the ones that matter.
func findInProgress(plan *prd.Plan, item prd.Item, waves prd.WaveOptions, counts func(prd.Item) bool) inProgress {
	work := inProgress{item: item.ID, waveSize: waves.Size, isReadOnly: item.ReadOnly}
	for _, other := range plan.Items {
		if other.Status != prd.InProgress || other.ID == item.ID || !counts(other) {
			continue
		}
		work.running = append(work.running, other.ID)
		conflict, found := plan.Conflict(item.ID, other.ID, waves)
		if !found || conflict.Reason == prd.Waits {
			continue
		}
		if len(work.dependent) == 0 {
			work.conflict = conflict
		}
		work.dependent = append(work.dependent, other.ID)
	}
	return work
}

func (w inProgress) isFull() bool { return len(w.running) >= w.waveSize }

// refusal refuses an item that cannot run beside the work.
func (w inProgress) refusal() Refusal {
	if len(w.dependent) > 0 {
		refusal := Refusal{Reason: Dependent, Message: fmt.Sprintf("%s is not independent of %s, which is in progress: %s", w.item, w.dependent[0], w.conflict)}
		if w.conflict.Reason == prd.NoFiles {
			refusal.Next = w.withoutFiles()
		}
		return refusal
	}
	if w.isFull() {
		return Refusal{Reason: WaveFull, Message: fmt.Sprintf("the wave is full: wave-size is %d, and in progress: %s", w.waveSize, phrase.Some(w.running))}
	}
	return Refusal{}
}

// withoutFiles is the step where nothing tells which files an item changes.
func (w inProgress) withoutFiles() step.Step {
	assume := step.GM("start", w.item, "--assume-independent")
	if w.isReadOnly {
		return step.Say("if they keep out of each other's files").Run(assume)
	}
	return step.Join(step.Say("declare the files of %s with ", w.conflict.Item), step.GM("plan", "edit", "--files")).Or(assume)
}

// override is the record of a start in spite of the work. It is zero if nothing stands in the way.
func (w inProgress) override(why string) ledger.Override {
	if w.refusal().Reason == "" {
		return ledger.Override{}
	}
	return ledger.Override{Why: why, Beside: w.dependent, PastWaveSize: w.isFull()}
}

// isCoveredBy reports whether a forced start knew of every item that its own is not independent of.
func (w inProgress) isCoveredBy(override ledger.Override) bool {
	return !slices.ContainsFunc(w.dependent, func(id string) bool { return !slices.Contains(override.Beside, id) })
}

// offerForce names the command that overrides the refusal, if there is one.
func (s *Started) offerForce(opts StartOptions) {
	if s.Reason != Dependent && s.Reason != WaveFull {
		return
	}
	if opts.ForceWhy == "" {
		opts.ForceWhy = step.Blank
	}
	s.Force = opts.Command()
}
