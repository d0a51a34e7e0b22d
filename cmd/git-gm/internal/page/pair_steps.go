package page

import (
	"gitgm/gates"
	"gitgm/gates/step"
	"gitgm/gitops"
)

func (g gatherer) laneAt(cell pair, side int) *gitops.Lane {
	return g.lane(g.Lanes[cell.Lanes[side]].Name)
}

// laterSide is that of the lane that has to give way. In a tie it is the second.
func (g gatherer) laterSide(cell pair) int {
	if cell.isWithBase() || g.Lanes[cell.Lanes[1]].Name == cell.First {
		return 0
	}
	return 1
}

// addSteps gives each of a pair's files its message, and its next step unless that of the file before is the same.
func (g gatherer) addSteps(cell *pair) {
	var before step.Step
	for i := range cell.Files {
		file := &cell.Files[i]
		later := g.laterSide(*cell)
		told := file.findings[later]
		if told.Rule == "" {
			told = file.findings[1-later]
		}
		isAboutLines := len(file.Places) > 0 && file.Kind != clashKind && file.Kind != duplicateKind
		if told.Rule != "" && told.Rule != ruleFile && !isAboutLines {
			file.Message = told.Lane + ": " + told.Message
		}
		next := g.stepFor(*cell, *file, told)
		if !next.Equal(before) {
			file.Steps = advise(next)
		}
		before = next
	}
}

// stepFor gives the gate's own step, but where that only tells a lane to go on, which is no step for its lead.
func (g gatherer) stepFor(cell pair, file overlap, told gates.Finding) step.Step {
	one := g.laneAt(cell, 0)
	other := g.laneAt(cell, 1)
	later := g.laneAt(cell, g.laterSide(cell))
	isUncommitted := one.HasUncommitted(file.Paths[0]) && other.HasUncommitted(file.Paths[1])
	isMidOperation := one.Worktree.Operation != "" || other.Worktree.Operation != ""
	switch {
	case file.Failure != nil:
		return step.Step{} // the failure has its own
	case cell.isWithBase() && !isMidOperation:
		return step.Say("bring the base in").Run(updateOf(one))
	case file.Kind == resolvableKind && file.level() != gates.Error:
		return step.Say("nothing, since a landing keeps both sides")
	case file.Kind == waivedKind && file.rule == ruleConflict, file.Kind == conflictKind && !told.Next.HasCommand() && !isMidOperation:
		return step.Say("once the other has landed, resolve it in %s", later.Name).Run(updateOf(later))
	case file.Kind == waivedKind, file.Kind == fileKind && file.level() != gates.Error:
		return step.Say("to test the two together").Run(step.GM("try", one.Name, other.Name))
	case file.Kind == conflictKind && cell.First == "" && isUncommitted && !isMidOperation:
		commit := step.GM("checkpoint", "--no-push")
		forOne := step.Say("choose one and commit it; to let %s go first", one.Name).Run(commit.In(one.Worktree.Path))
		return step.Join(forOne, step.Say(", or to let %s go first", other.Name).Run(commit.In(other.Worktree.Path)))
	case told.Next.IsZero():
		return told.Next
	}
	return step.Join(step.Say("in %s, ", told.Lane), g.fromAnywhere(told))
}
