package breaks

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
)

// joinCycles makes one break of the two imports, one of each side, that close a cycle together.
func joinCycles(found []Break) []Break {
	for i := 0; i < len(found); i++ {
		j := slices.IndexFunc(found, found[i].isOtherHalf)
		if j < 0 {
			continue
		}
		ours := found[i]
		theirs := found[j]
		if ours.User == They {
			ours, theirs = theirs, ours
		}
		imports := union([]string{ours.Symbol, theirs.Symbol})
		found[i] = Break{Kind: checker.Cycle, Symbol: strings.Join(imports, " and "), Ours: ours.Ours, Theirs: theirs.Theirs}
		found = slices.Delete(found, j, j+1)
	}
	return found
}

func (b Break) isOtherHalf(other Break) bool {
	areCycles := b.Kind == checker.Cycle && other.Kind == checker.Cycle
	areOfEachSide := b.User != Both && other.User != Both && b.User != other.User
	return areCycles && areOfEachSide && b.Ours.Path == other.Ours.Path && b.Theirs.Path == other.Theirs.Path
}
