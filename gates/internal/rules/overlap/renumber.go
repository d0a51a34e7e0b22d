package overlap

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
)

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
	var free uint64
	for _, m := range taken {
		free = max(free, m.number+1)
	}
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

func (m member) moveTo(number uint64) step.Step {
	var moves step.Step
	for _, name := range append([]string{m.name}, m.halves...) {
		renamed := fmt.Sprintf("%s%0*d%s", m.prefix, m.digits, number, name[len(m.prefix)+m.digits:])
		from := step.Path(path.Join(m.folder, name))
		to := step.Path(path.Join(m.folder, renamed))
		moves = moves.Then(step.Git("add", from)).Then(step.Git("mv", from, to))
	}
	return moves
}
