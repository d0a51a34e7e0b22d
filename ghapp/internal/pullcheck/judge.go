package pullcheck

import (
	"context"
	"path"
	"slices"
	"sync"

	"gitgm/gates"
	"gitgm/gates/claims"
	"gitgm/gitops"
	"gitgm/gitops/lane"
	"gitgm/gitops/mirror"
	"gitgm/prd"
	"gitgm/prd/formats"
)

const settingsFile = ".gm.yml"

// Request is the pull requests of one trunk, in a mirror.
type Request struct {
	Dir string
	// URL is the repository's page.
	URL   string
	Trunk string
	Tip   gitops.OID
	Pulls []Pull
	// StackBases has an entry for each pull request that is stacked.
	StackBases map[int]StackBase
	// QueuedAs, when set, is the merge group of the request's one pull request, and QueuedOn the commit that the group builds on.
	QueuedAs, QueuedOn gitops.OID
	// Workflow is set for a run that has no memory, and would not hear of a button's press.
	Workflow bool
}

func (r Request) numbers() []int {
	numbers := make([]int, len(r.Pulls))
	for i, pull := range r.Pulls {
		numbers[i] = pull.Number
	}
	return numbers
}

// Judge gives the verdicts on one request.
type Judge struct {
	Request
	ctx     context.Context
	pulls   map[int]Pull
	project *gates.Project
	lanes   *gitops.Lanes
	claims  func() []claimedItem
}

// Open reads the trunk's settings and the pull requests' changes.
func Open(ctx context.Context, req Request) (*Judge, error) {
	j := &Judge{Request: req, ctx: ctx, pulls: make(map[int]Pull, len(req.Pulls))}
	for _, pull := range req.Pulls {
		j.pulls[pull.Number] = pull
	}
	specs := make([]lane.Spec, len(req.Pulls))
	for i, pull := range req.Pulls {
		specs[i] = j.laneSpec(pull)
	}
	j.claims = sync.OnceValue(j.readClaims)
	var err error
	j.project, err = gates.Open(ctx, gates.Options{
		Dir: req.Dir, Env: mirror.Env(), SettingsFrom: req.Tip, Base: "refs/remotes/origin/" + req.Trunk, PullRequests: specs,
	})
	if err != nil {
		return nil, err
	}
	if req.Workflow {
		failWhenIncomplete(j.project.Config())
	}
	j.lanes, err = j.project.Lanes()
	if err != nil {
		j.Close()
		return nil, err
	}
	return j, nil
}

// Close ends the judge's git processes.
func (j *Judge) Close() { j.project.Close() }

func (j *Judge) laneSpec(pull Pull) lane.Spec {
	spec := lane.Spec{Name: laneName(pull.Number), Branch: forkBranch(pull.Number), Pull: gitops.Pull{Number: pull.Number}, Head: pull.Head}
	if !pull.Fork {
		spec.Ref = "refs/remotes/origin/" + pull.Branch
		spec.Branch = pull.Branch
	}
	below := j.StackBases[pull.Number].Below
	for _, number := range below {
		spec.Below = append(spec.Below, laneName(number))
	}
	if j.QueuedOn != "" {
		spec.Head = j.QueuedAs
		spec.Base = gitops.Base{Name: "origin/" + j.Trunk, Branch: j.Trunk, ID: j.QueuedOn}
	} else if len(below) > 0 {
		spec.Base = gitops.Base{Name: "origin/" + pull.Base, Branch: pull.Base, ID: j.pulls[below[0]].Head}
	}
	return spec
}

// MovedFrom lists the pull requests whose verdict may differ from when the trunk was at an earlier commit.
func (j *Judge) MovedFrom(earlier gitops.OID) []int {
	moved, err := j.project.Repo().Diff(earlier, j.Tip)
	paths := map[string]bool{}
	all := err != nil
	for _, change := range moved {
		paths[change.Path] = true
		all = all || bearsOnAll(change.Path)
	}
	if all {
		return j.numbers()
	}
	numbers := j.changing(func(file string) bool { return paths[file] })
	for _, lane := range j.lanes.List {
		if !slices.Contains(numbers, lane.Pull.Number) && j.project.MayBreakAnew(lane, earlier, j.Tip) {
			numbers = append(numbers, lane.Pull.Number)
		}
	}
	return numbers
}

// bearsOnAll picks the trunk's files that every pull request is judged by.
func bearsOnAll(file string) bool {
	return file == settingsFile || path.Base(file) == ".gitattributes" || formats.IsPlanFile(file)
}

func (j *Judge) changing(matches func(file string) bool) []int {
	var numbers []int
	for _, lane := range j.lanes.List {
		if slices.ContainsFunc(lane.Changes, func(change gitops.Change) bool { return matches(change.Path) }) {
			numbers = append(numbers, lane.Pull.Number)
		}
	}
	return numbers
}

// Record is a digest of a pull request's claims and waivers, and of the claims on its files.
func (j *Judge) Record(number int) string {
	lane := j.lanes.Find(laneName(number))
	// The verdict reports a ledger that cannot be read.
	waivers, err := j.project.Ledger().Waivers(lane)
	var claims []string
	for _, c := range j.claims() {
		if c.Holder == lane || slices.ContainsFunc(lane.Changes, func(change gitops.Change) bool { return c.covers(change.Path) }) {
			claims = append(claims, c.ID, c.Lapsed)
		}
	}
	return Digest(waivers, claims, err != nil)
}

// claimedItem is an item of the trunk's plan, with the claim on it.
type claimedItem struct {
	claims.Claim
	item prd.Item
}

func (c claimedItem) covers(file string) bool { return c.item.Claims(file) }

func (j *Judge) readClaims() []claimedItem {
	// The verdict reports a ledger or a plan that cannot be read.
	standing, _ := j.project.Claims().All()
	claims := make([]claimedItem, len(standing))
	if len(standing) == 0 {
		return nil
	}
	plan, err := j.project.PlanWithClaimed()
	for i := range standing {
		claims[i].Claim = standing[i]
		if err == nil {
			claims[i].item, _ = plan.Item(standing[i].Item)
		}
	}
	return claims
}

// Reach lists the pull requests that one bears on though its own verdict may
// not say so: those stacked on it, and those in the files of its item.
func (j *Judge) Reach(number int) []int {
	lane := j.lanes.Find(laneName(number))
	var numbers []int
	for _, other := range j.lanes.List {
		if slices.Contains(other.Below, lane.Name) || slices.Contains(other.BuildsOn, lane.Name) {
			numbers = append(numbers, other.Pull.Number)
		}
	}
	for _, c := range j.claims() {
		if c.Holder == lane {
			numbers = append(numbers, j.changing(c.covers)...)
		}
	}
	return numbers
}
