package speckit

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/label"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/prose"
)

// gather makes one task of the entries that give the same one.
func gather(entries []*entry) []*task {
	var tasks []*task
	first := map[string]*task{}
	for _, e := range entries {
		known := first[key(e.id)]
		if known != nil && isSameTask(known.entries[0], e) {
			known.entries = append(known.entries, e)
			continue
		}
		t := &task{Item: &parsed.Item{}, entries: []*entry{e}}
		tasks = append(tasks, t)
		if known == nil && e.id != "" {
			first[key(e.id)] = t
		}
	}
	return tasks
}

// key makes T012, T-012 and T12 equal.
func key(id string) string { return label.Unpadded(strings.Replace(id, "T-", "T", 1)) }

// isSameTask judges two entries with one id. A file may give a task as a heading and as a box, or list its tasks again in short.
func isSameTask(a, b *entry) bool {
	return (a.box == nil) != (b.box == nil) || hasWordsOf(a, b)
}

// hasWordsOf reports whether the subject of b says nothing that that of a does not.
func hasWordsOf(a, b *entry) bool {
	known := map[string]bool{}
	for _, word := range prose.LowerWords(a.subject) {
		known[word] = true
	}
	for _, word := range prose.LowerWords(b.subject) {
		if !known[word] {
			return false
		}
	}
	return true
}

// nameRepeats gives a task whose id is taken one of its own, which is made from its words so that it never shifts.
func nameRepeats(tasks []*task) []prd.Problem {
	var problems []prd.Problem
	lineOf := map[string]int{}
	for _, t := range tasks {
		written := t.ID
		line, isTaken := lineOf[written]
		if isTaken && written != "" {
			sum := sha256.Sum256([]byte(prose.Squeeze(t.Subject)))
			t.ID = fmt.Sprintf("%s-%x", written, sum[:2])
			if _, isTaken := lineOf[t.ID]; isTaken {
				t.ID = fmt.Sprintf("%s-%d", t.ID, t.Line)
			}
			problems = append(problems, t.Problem(prd.Repeated, "the task in line %d has the id %s too, so this one goes by %s until it has a number of its own", line, written, t.ID))
		}
		lineOf[t.ID] = t.Line
	}
	return problems
}
