// Package pullcheck decides what the checks of a pull request say. It sees pull
// requests as plain values and a mirror, and never GitHub's client.
package pullcheck

import (
	"strconv"
	"strings"

	"gitgm/gitops"
)

// Pull is an open pull request.
type Pull struct {
	Number int
	Title  string
	Draft  bool
	Head   gitops.OID
	// Branch is the head's name, in another repository if Fork is set.
	Branch string
	Fork   bool
	// Base is the branch that it merges into, and OnDefault whether that is the repository's default.
	Base      string
	OnDefault bool
}

func laneName(number int) string { return "#" + strconv.Itoa(number) }

// forkBranch is the name under which the ledger knows a fork's pull request. A fork
// may name its own branch as it likes, and must not gain another's claims and waivers by that.
func forkBranch(number int) string { return "pull/" + strconv.Itoa(number) }

func numberOf(lane string) (int, bool) {
	digits, isPull := strings.CutPrefix(lane, "#")
	number, err := strconv.Atoi(digits)
	return number, isPull && err == nil
}

// StackBase is what a pull request stands on.
type StackBase struct {
	// Trunk is the branch where it ends up. Settings come from there, and only pull requests with one trunk are rivals.
	Trunk string
	// Below lists the pull requests of its stack, the nearest first.
	Below []int
}

// StackBases follows each pull request's base down through the heads of the others.
// Only a stack that ends on the default branch counts: otherwise, offering a
// protected branch to a lax one would relax every pull request into it.
func StackBases(pulls []Pull) map[int]StackBase {
	byBranch := make(map[string]Pull, len(pulls))
	for _, pull := range pulls {
		if other, taken := byBranch[pull.Branch]; !pull.Fork && (!taken || pull.Number < other.Number) {
			byBranch[pull.Branch] = pull
		}
	}
	bases := make(map[int]StackBase, len(pulls))
	for _, pull := range pulls {
		bases[pull.Number] = stackBaseOf(pull, byBranch)
	}
	return bases
}

func stackBaseOf(pull Pull, byBranch map[string]Pull) StackBase {
	var below []int
	for at := pull; len(below) <= len(byBranch); {
		if at.OnDefault {
			return StackBase{Trunk: at.Base, Below: below}
		}
		next, stacked := byBranch[at.Base]
		if !stacked {
			break
		}
		below = append(below, next.Number)
		at = next
	}
	return StackBase{Trunk: pull.Base}
}
