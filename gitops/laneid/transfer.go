package laneid

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gitgm/gitops"
	"gitgm/gitops/reflog"
)

// transferKey holds a transferOffer. Clones have it under this name.
const transferKey = "gm.bequest"

// transferOffer says that a branch's id goes to the next branch that is made in its worktree.
type transferOffer struct {
	from    string
	headRef string
	// logLength is the length that the reflog of headRef had at the time of the offer.
	logLength int
}

// transfer is an offer that a branch has taken, though git's config does not say so yet.
type transfer struct{ from, to, id string }

// SetTransfer makes a lane's id pass to the next branch that is made and checked out in its worktree, or calls that off.
func SetTransfer(r *gitops.Repo, lane *gitops.Lane, wanted bool) error {
	config, err := r.ReadConfig()
	if err != nil {
		return err
	}
	if isOffered := config.Get(transferKey) != ""; isOffered == wanted {
		return nil
	}
	if !wanted {
		return r.SetConfig(transferKey, "")
	}
	headRef := reflog.HeadRef(r, lane.Worktree)
	return r.SetConfig(transferKey, fmt.Sprint(lane.Branch, " ", headRef, " ", len(reflog.Read(r, headRef))))
}

func (s ids) offer() (offer transferOffer, ok bool) {
	_, err := fmt.Sscan(s.config.Get(transferKey), &offer.from, &offer.headRef, &offer.logLength)
	isHead := strings.HasSuffix(offer.headRef, "/HEAD") && !strings.HasPrefix(offer.headRef, "-")
	return offer, err == nil && isHead && offer.logLength >= 0
}

type transferMemo struct{}

func pendingTransfer(r *gitops.Repo) (transfer, bool) {
	found := gitops.Remember(r, transferMemo{}, func() transfer { return remembered(r).findTransfer() })
	return found, found != transfer{}
}

// findTransfer returns the zero transfer when there is none.
func (s ids) findTransfer() transfer {
	offer, ok := s.offer()
	id := s.written(offer.from)
	if !ok || id == "" || !reflog.MayHaveLeft(s.repo, offer.headRef, offer.from, offer.logLength) {
		return transfer{}
	}
	log := reflog.Read(s.repo, offer.headRef)
	sinceOffer := log[:max(0, len(log)-offer.logLength)]
	for _, move := range slices.Backward(sinceOffer) {
		from, to, _ := move.Checkout()
		if from == offer.from && s.written(to) == "" && wasMadeBy(s.repo, to, move) {
			return transfer{from: from, to: to, id: id}
		}
	}
	return transfer{}
}

// wasMadeBy reports whether a branch came to be with a checkout of it, and not as a copy of a remote's.
func wasMadeBy(r *gitops.Repo, branch string, checkout reflog.Entry) bool {
	first, _ := reflog.OfBranch(r, branch).Oldest()
	start, isCreation := first.CreatedFrom()
	isSameStep := first.ID == checkout.ID && first.Time.Equal(checkout.Time)
	return isCreation && isSameStep && !strings.HasSuffix(start, "/"+branch)
}

// saveTransfer saves a pending transfer of a lane's id in git's config. The caller holds the lock of lane ids.
func saveTransfer(r *gitops.Repo) error {
	now, err := current(r)
	if err != nil {
		return err
	}
	found := now.findTransfer()
	if found == (transfer{}) {
		return nil // another process has saved it
	}
	if err := saveOnBranch(r, found.to, found.id); err != nil {
		return err
	}
	return errors.Join(r.SetConfig(gitops.BranchKey(found.from, laneIDKey), ""), r.SetConfig(transferKey, ""))
}
