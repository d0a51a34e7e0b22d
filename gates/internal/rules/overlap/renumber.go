package overlap

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
)

// takeFreeNumber is the way out for a member whose number is taken.
func takeFreeNumber(s *gate.Subject, m member, taken []member) step.Step {
	switch {
	// An edit is not written yet, so there is nothing to move.
	case s.View == gate.Edit:
		free := m.nextFree(slices.Concat(taken, addedMembers(s.Lane.Changes)))
		return step.Say("take the next free number: name it %s", m.withNumber(m.name, free))
	case s.Lane.Worktree.Path == "":
		return step.Say("take the next free number, at the root of a checkout of this branch").Run(renumber(s, m, taken))
	}
	return step.Say("take the next free number, from the root").Run(renumber(s, m, taken))
}

// renumber moves the lane's part of a series past the numbers that others have taken, from the first that is in the way.
// The later ones move too, since a migration may need the one before it.
func renumber(s *gate.Subject, inTheWay member, taken []member) step.Step {
	isOtherSeries := func(m member) bool { return !m.sameSeries(inTheWay) }
	taken = slices.DeleteFunc(slices.Clone(taken), isOtherSeries)
	own := slices.DeleteFunc(addedMembers(s.Lane.Changes), isOtherSeries)
	slices.SortFunc(own, func(a, b member) int { return cmp.Compare(a.number, b.number) })
	first := slices.IndexFunc(own, func(m member) bool { return slices.ContainsFunc(taken, m.collidesWith) })
	if first < 0 {
		own = []member{inTheWay}
		first = 0
	}
	free := inTheWay.nextFree(taken)
	var moves step.Step
	for _, m := range own[first:] {
		if m.number >= free {
			break
		}
		// The last moves first, so that no file takes a name that another still has.
		moves = m.moveTo(free).Then(moves)
		free++
	}
	if s.Repo.Prefix != "" && s.Lane.Worktree.Path != "" {
		return moves.In(s.Lane.Worktree.Path)
	}
	return moves
}

// collidesWith is false for the up and down halves of one migration.
func (m member) collidesWith(other member) bool {
	return m.sameSeries(other) && m.number == other.number && m.title() != other.title()
}

// nextFree is the number after all that some members have in m's series.
func (m member) nextFree(members []member) uint64 {
	var free uint64
	for _, other := range members {
		if other.sameSeries(m) {
			free = max(free, other.number+1)
		}
	}
	return free
}

// withNumber renumbers m's name, or that of one of its halves.
func (m member) withNumber(name string, number uint64) string {
	return fmt.Sprintf("%s%0*d%s", m.prefix, m.digits, number, name[len(m.prefix)+m.digits:])
}

func (m member) moveTo(number uint64) step.Step {
	var moves step.Step
	for _, name := range append([]string{m.name}, m.halves...) {
		from := step.Path(path.Join(m.folder, name))
		to := step.Path(path.Join(m.folder, m.withNumber(name, number)))
		moves = moves.Then(step.Git("add", from)).Then(step.Git("mv", from, to))
	}
	return moves
}
