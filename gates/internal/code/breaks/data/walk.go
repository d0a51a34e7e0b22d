package data

import (
	"path"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
)

// walker collects the faults of one file.
type walker struct {
	file string
	// trail leads from the root to the value at hand.
	trail  []*node
	faults []checker.Fault
}

func (w *walker) walk(n *node) {
	w.trail = append(w.trail, n)
	switch n.kind {
	case mapping:
		w.checkKeys(n)
	case list:
		w.checkEntries(n.children, identitiesIn(n, w.listName()))
	case stream:
		w.checkEntries(n.children, streamIdentities)
	case dangling:
		w.faults = append(w.faults, checker.Fault{Kind: checker.Unresolved, Line: n.line, Symbol: n.text})
	case word, constant:
	}
	for _, child := range n.children {
		w.walk(child)
	}
	w.trail = w.trail[:len(w.trail)-1]
}

// listName is the key of the list at hand, or "" for a row of another list.
// A list that is a whole document goes by its folder, as Ansible's tasks/main.yml does.
func (w *walker) listName() string {
	last := len(w.trail) - 1
	if last == 0 || w.trail[last-1].kind == stream {
		return path.Base(path.Dir(w.file))
	}
	return w.trail[last].key
}

func (w *walker) checkKeys(n *node) {
	first := make(map[string]*node, len(n.children))
	for _, member := range n.children {
		twin := first[member.key]
		if twin == nil {
			first[member.key] = member
		} else if !isComment(member.key) {
			w.doubled(member, twin, strings.TrimPrefix(w.path()+"."+oneLine(member.key), "."))
		}
	}
}

// isComment spots a key that stands in for the comments which JSON lacks.
func isComment(key string) bool {
	marked := strings.TrimLeft(key, "_$#/")
	return marked == "" || marked != key && strings.EqualFold(marked, "comment")
}

// checkEntries tells of each entry once, by the first identity that it shares.
func (w *walker) checkEntries(entries []*node, identities []identity) {
	if len(entries) < 2 {
		return
	}
	told := map[*node]bool{}
	for _, identify := range identities {
		for _, r := range repeatsAmong(entries, identify) {
			if !told[r.entry] {
				told[r.entry] = true
				w.doubled(r.entry, r.twin, w.entryPath(r.label))
			}
		}
	}
}

func (w *walker) doubled(second, first *node, symbol string) {
	twin := checker.Place{Path: w.file, Line: first.line}
	w.faults = append(w.faults, checker.Fault{Kind: checker.Doubled, Line: second.line, Symbol: symbol, Twin: twin})
}

// A path has its last steps only, each cut short.
const (
	mostSteps   = 3
	longestStep = 60
	longestKey  = 200
)

// path spells the trail. It counts no entries, since it must be the same before and after a merge.
func (w *walker) path() string {
	var steps []string
	for i := len(w.trail) - 1; i > 0 && len(steps) < mostSteps; i-- {
		step := w.trail[i].key
		if w.trail[i-1].kind != mapping {
			step = labelOf(w.trail[i])
		}
		if step != "" {
			steps = append([]string{clip(step, longestStep)}, steps...)
		}
	}
	return strings.Join(steps, ".")
}

func (w *walker) entryPath(label string) string {
	if w.path() == "" {
		return oneLine(label)
	}
	return w.path() + "[" + oneLine(label) + "]"
}

func oneLine(text string) string { return clip(text, longestKey) }

func clip(text string, most int) string {
	short, _, _ := strings.Cut(text, "\n")
	short = strings.ToValidUTF8(short[:min(len(short), most)], "")
	if short != text {
		return short + "..."
	}
	return text
}
