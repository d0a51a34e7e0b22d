package runner

import (
	"fmt"
	"slices"
	"time"

	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/saving"
	"gitgm/gitops"
	"gitgm/gitops/save"
)

// dropSpentSnapshots deletes the snapshots of a merged lane whose work has reached the integration branch.
// One that holds any other file stays, and so does one that cannot be read.
func (l *runLane) dropSpentSnapshots() {
	err := l.run.withProject(l.run.checkout, func(p *gates.Project) error {
		refs, err := p.Repo().Refs()
		snapshots := slices.DeleteFunc(save.Snapshots(refs), func(ref gitops.Ref) bool { return !save.HasLabel(ref, l.Name) })
		if err != nil || len(snapshots) == 0 {
			return err
		}
		work, err := l.mergedWork(p)
		if err != nil {
			return err
		}
		for _, snapshot := range snapshots {
			if !work.holds(snapshot) {
				continue
			}
			if err := save.DropSnapshot(p.Repo(), snapshot.Name); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		l.run.progress.Notice("the snapshots of %s are kept: %v", l.Name, err)
	}
}

// mergedWork is a lane's work, all of which the integration branch holds.
type mergedWork struct {
	repo *gitops.Repo
	head gitops.OID
	// began is when the lane first claimed its item. Earlier snapshots are those of another lane with its name.
	began time.Time
}

func (l *runLane) mergedWork(p *gates.Project) (mergedWork, error) {
	work := mergedWork{repo: p.Repo(), began: time.Now()}
	claims, err := ledger.Of[ledger.Claim](p.Ledger(), l.Lane)
	if err != nil {
		return work, err
	}
	if len(claims) > 0 {
		work.began = claims[0].Time.Truncate(time.Second) // as a commit's time is
	}
	work.head, err = p.Repo().BranchTip(l.Branch)
	if err != nil {
		return work, err
	}
	isMerged, err := p.Repo().IsAncestor(work.head, gitops.OID(gitops.LocalPrefix+l.run.opts.Into))
	if err == nil && !isMerged {
		err = fmt.Errorf("it has commits that %s lacks", l.run.opts.Into)
	}
	return work, err
}

// holds reports whether the work has each file of a snapshot: as it is, or in a later version if the snapshot is a draft.
func (w mergedWork) holds(snapshot gitops.Ref) bool {
	changes, err := w.repo.BroughtBy(w.head, snapshot.ID)
	if err != nil {
		return false
	}
	isDraft := w.isDraft(snapshot)
	return !slices.ContainsFunc(changes, func(change gitops.Change) bool {
		final, err := w.repo.FilesAt(w.head).Blob(change.Path)
		wasCommittedLater := isDraft && final.Exists() && final != change.Old
		return err != nil || final != change.New && !wasCommittedLater
	})
}

// isDraft reports whether a snapshot is of a checkpoint that was refused, in a worktree where the work then went on.
func (w mergedWork) isDraft(snapshot gitops.Ref) bool {
	mark, err := w.repo.Trailer(snapshot.ID, saving.CheckpointTrailer)
	if err != nil || mark == "" || snapshot.Time.Before(w.began) {
		return false
	}
	isOnTheWay, _ := w.repo.IsAncestor(snapshot.ID+"^", w.head) // in doubt it is no draft
	return isOnTheWay
}
