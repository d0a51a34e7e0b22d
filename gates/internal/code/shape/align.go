package shape

import "slices"

// edit is one place where two functions differ: about a statement, on either side or both.
type edit struct{ ours, theirs []atom }

// alignment is what two functions have in common, in order, and where they differ.
type alignment struct {
	pairs [][2]atom
	edits []edit
}

// align finds the cheapest way to turn one function into the other. Opening an edit costs as
// much as a few tokens, so that a new statement is one edit, whatever brackets it shares with the old.
func align(ours, theirs []atom) alignment {
	const opening = 3
	width := len(theirs) + 1
	// The costs of the rest from a pair of places: after a match, and within an edit.
	after := make([]uint16, (len(ours)+1)*width)
	within := make([]uint16, (len(ours)+1)*width)
	matches := func(i, j int) bool {
		return i < len(ours) && j < len(theirs) && ours[i].matches(theirs[j])
	}
	for i := len(ours); i >= 0; i-- {
		for j := len(theirs); j >= 0; j-- {
			at := i*width + j
			skip := uint16(2*maxTokens + opening)
			if at == len(after)-1 {
				continue
			}
			if i < len(ours) {
				skip = within[at+width] + 1
			}
			if j < len(theirs) {
				skip = min(skip, within[at+1]+1)
			}
			after[at] = skip + opening
			within[at] = skip
			if matches(i, j) {
				after[at] = min(after[at], after[at+width+1])
				within[at] = min(skip, after[at+width+1])
			}
		}
	}
	var a alignment
	editing := false
	for i, j := 0, 0; i < len(ours) || j < len(theirs); {
		at := i*width + j
		costs := after
		if editing {
			costs = within
		}
		if matches(i, j) && costs[at] == after[at+width+1] {
			a.pairs = append(a.pairs, [2]atom{ours[i], theirs[j]})
			i++
			j++
			editing = false
			continue
		}
		if !editing {
			a.edits = append(a.edits, edit{})
			editing = true
		}
		e := &a.edits[len(a.edits)-1]
		if j == len(theirs) || i < len(ours) && within[at+width] <= within[at+1] {
			e.ours = append(e.ours, ours[i])
			i++
		} else {
			e.theirs = append(e.theirs, theirs[j])
			j++
		}
	}
	return a
}

// places counts the edits, with those on one line as one, and without those of brackets alone.
func (a *alignment) places() int {
	count := 0
	last := edit{}
	sameLine := func(before, after []atom) bool {
		return len(before) > 0 && len(after) > 0 && before[len(before)-1].line == after[0].line
	}
	for _, e := range a.edits {
		if !slices.ContainsFunc(slices.Concat(e.ours, e.theirs), func(t atom) bool { return !slices.Contains(brackets, t.text) }) {
			continue
		}
		if !sameLine(last.ours, e.ours) && !sameLine(last.theirs, e.theirs) {
			count++
		}
		last = e
	}
	return count
}

var brackets = []string{"(", ")", "{", "}"}

// crossings counts the matched variables that stand for another one than they mostly do.
func (a *alignment) crossings() int {
	uses := map[[2]string]int{}
	total := 0
	for _, pair := range a.pairs {
		if pair[0].role == variable || pair[1].role == variable {
			uses[[2]string{pair[0].text, pair[1].text}]++
			total++
		}
	}
	worst := 0
	for side := range 2 {
		usual := map[string]int{}
		kept := 0
		for names, n := range uses {
			usual[names[side]] = max(usual[names[side]], n)
		}
		for _, n := range usual {
			kept += n
		}
		worst = max(worst, total-kept)
	}
	return worst
}
