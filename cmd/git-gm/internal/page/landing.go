package page

import (
	"slices"

	"gitgm/cmd/git-gm/internal/testbed"
	"gitgm/gates"
	"gitgm/gates/audit"
	"gitgm/gates/landable"
	"gitgm/gates/status"
	"gitgm/gates/step"
	"gitgm/gates/tested"
	"gitgm/gitops"
)

// landing is what "land --all" would do now, if the test passes.
type landing struct {
	Order []string `json:"order"`
	// Tested is set when the test has passed on just those lanes and this base.
	Tested bool     `json:"tested"`
	Steps  []advice `json:"steps"`
	// Left are all other lanes. One that is ready lands only if it is named.
	Left []leftLane `json:"left"`
}

type leftLane struct {
	Lane     string          `json:"lane"`
	Standing status.Standing `json:"standing"`
	Needs    string          `json:"needs"`
	Steps    []advice        `json:"steps"`
}

// standingOrder is that of the lanes that are left.
var standingOrder = []status.Standing{
	status.Ready, status.Broken, status.Conflict, status.Refused, status.Waits, status.Working, status.Unchecked, status.LongLived,
}

// readStatus opens the project as status does, since an audit ranks the branches that nobody works on otherwise.
func readStatus(audited *gates.Project) (*status.Report, error) {
	project, err := gates.Open(audited.Repo().Git.Context, gates.Options{})
	if err != nil {
		return nil, err
	}
	defer project.Close()
	return status.Read(project)
}

func (g gatherer) addLanding(report *status.Report) error {
	known := map[string]status.Lane{}
	for _, lane := range report.Lanes {
		known[lane.Name] = lane
	}
	for _, lane := range g.lanes.List {
		// Of many bare branches status judges only the newest, and it does not see those that the audit has revived.
		if now := known[lane.Name]; now.Needs == "" && (now.Standing == status.Unchecked || now.Standing == "") {
			known[lane.Name] = g.standingInAudit(lane.Name)
		}
	}
	prospects, err := g.prospects(known)
	if err != nil {
		return err
	}
	var order []*gitops.Lane
	for _, prospect := range prospects {
		known[prospect.Name] = status.Lane{Standing: prospect.Standing, Needs: prospect.Needs, Position: status.Position{ConflictsWithBase: prospect.ConflictsWithBase}}
		if prospect.Standing == status.Ready {
			order = append(order, g.lane(prospect.Name))
			g.Landing.Order = append(g.Landing.Order, prospect.Name)
		}
	}
	g.Landing.Tested = audit.HasPassed(g.project.Repo(), g.lanes.Base, order)
	land := g.landCommand()
	if len(order) > 0 {
		g.Landing.Steps = advise(land(g.Landing.Order...))
	}
	for _, lane := range g.lanes.List {
		_, isListed := g.places[lane.Name]
		isInOrder := slices.Contains(order, lane)
		// An audit of the agents' branches stays one, but for what is checked out here or would land with them.
		if !isListed && !isInOrder && lane.Worktree.Path == "" {
			continue
		}
		g.placeOf(lane.Name)
		if !isInOrder {
			g.Landing.Left = append(g.Landing.Left, g.leftLaneOf(lane, known[lane.Name], land))
		}
	}
	slices.SortStableFunc(g.Landing.Left, func(a, b leftLane) int {
		return slices.Index(standingOrder, a.Standing) - slices.Index(standingOrder, b.Standing)
	})
	return nil
}

func (g gatherer) leftLaneOf(lane *gitops.Lane, now status.Lane, land func(...string) step.Step) leftLane {
	left := leftLane{Lane: lane.Name, Standing: now.Standing, Needs: now.Needs}
	update := updateOf(lane)
	switch {
	case now.Standing == status.Ready:
		left.Needs = "to be named: nobody is known to work on it"
		left.Steps = advise(land(lane.Name))
	case lane.Worktree.Operation != "":
		left.Needs = g.audited(lane.Name).Needs
		left.Steps = advise(step.Say("to see what is left to do").Run(step.Git("status").In(lane.Worktree.Path)))
	case now.Standing == status.Conflict && now.ConflictsWithBase:
		left.Needs = "to resolve a conflict with " + lane.Base.Name
		left.Steps = advise(update)
	case now.Standing == status.Conflict:
		left.Steps = advise(step.Say("once the other has landed").Run(update))
	case now.Needs != "":
	case now.Standing == status.Broken:
		left.Needs = "to pass the test"
	case now.Item != "":
		left.Needs = "to finish item " + now.Item
	case now.Uncommitted > 0:
		left.Needs = g.audited(lane.Name).Needs
	}
	return left
}

// prospects orders the lanes that a landing takes unasked, and that only the order may keep from landing.
func (g gatherer) prospects(known map[string]status.Lane) ([]status.Prospect, error) {
	signs, err := landable.ReadSigns(g.project, g.lanes.List)
	if err != nil {
		return nil, err
	}
	var candidates []status.Candidate
	for _, lane := range g.lanes.List {
		if hasPassedGates(known[lane.Name]) && signs.IsOffered(lane) && signs.WhyUnfinished(lane).IsZero() {
			candidates = append(candidates, status.Candidate{Lane: lane})
		}
	}
	return status.Prospects(g.project, candidates)
}

func hasPassedGates(now status.Lane) bool {
	return now.Standing == status.Ready || now.Standing == status.Waits || now.Standing == status.Conflict && !now.ConflictsWithBase
}

func (g gatherer) standingInAudit(name string) status.Lane {
	branch := g.audited(name)
	switch {
	case branch.State == audit.Ready:
		return status.Lane{Standing: status.Ready}
	case branch.ConflictsWithBase:
		return status.Lane{Standing: status.Conflict, Position: branch.Position}
	}
	return status.Lane{Standing: status.Unchecked, Needs: branch.Needs}
}

// landCommand gives the step that lands some lanes. Where the base has no test, land wants one named.
func (g gatherer) landCommand() func(names ...string) step.Step {
	test, _ := testbed.Choose(g.project.Repo(), g.lanes.Base, "") // land itself says what is wrong with one
	last := tested.Read(g.project.Repo()).Last
	return func(names ...string) step.Step {
		land := step.GM("land").With(names...)
		switch {
		case g.project.Repo().Root == "":
			return step.Say("in a clone with a checkout").Run(land)
		case test.Command != "":
			return land
		case last != nil && last.Test.Typed:
			return g.withTest(land, last.Test)
		}
		return step.Say("%s has no test, so name one", g.Base).Run(land.With("--test", step.Blank)).Or(land.With("--no-test"))
	}
}
