package gates

import (
	"gitgm/gates/ledger"
	"gitgm/gitops"
	"gitgm/prd"
)

// NewVerification begins the record of a run of an item's verify command in a lane.
func (p *Project) NewVerification(item prd.Item, lane *gitops.Lane) ledger.Verification {
	base, _ := p.Repo().FindBase(p.Config().Base) // with no base, only the lane's plan counts
	return ledger.Verification{
		Item: item.ID, Command: item.Verify, Digest: ledger.CommandDigest(item.Verify), Commit: lane.Head,
		Committed: p.holdsVerify(lane.Head, item) || p.holdsVerify(base.ID, item),
	}
}

// holdsVerify reports whether a commit's plan gives an item the same verify command.
func (p *Project) holdsVerify(commit gitops.OID, item prd.Item) bool {
	if commit == "" {
		return false
	}
	plan, err := p.Plans().At(commit)
	if err != nil {
		return false
	}
	committed, _ := plan.Item(item.ID)
	return committed.Verify == item.Verify
}
