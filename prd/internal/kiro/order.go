package kiro

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/tasklist"
	"gitgm/prd/internal/wording"
)

// stepsOf orders the tasks by the file's Task Dependency Graph, or with none, from top to bottom.
func stepsOf(file *tasklist.File, leaves []*leaf) [][]*parsed.Item {
	if waves := wavesIn(file); len(waves) > 0 {
		return stepsByWaves(waves, leaves)
	}
	var steps [][]*parsed.Item
	for i, l := range leaves {
		if i > 0 && l.joins(leaves[i-1], steps[len(steps)-1]) {
			steps[len(steps)-1] = append(steps[len(steps)-1], l.Item)
		} else {
			steps = append(steps, []*parsed.Item{l.Item})
		}
	}
	waves := 0
	for _, step := range steps {
		if len(step) > 1 {
			waves++
			setWave(step, strconv.Itoa(waves))
		}
	}
	return steps
}

func setWave(step []*parsed.Item, wave string) {
	for _, item := range step {
		item.Wave = wave
	}
}

// joins reports whether a task may run beside the one above it, and the others in that one's step.
func (l *leaf) joins(above *leaf, step []*parsed.Item) bool {
	isPeer := l.Parent == above.Parent && l.Item.Heading == above.Item.Heading
	namesStep := func(ref wording.Reference) bool {
		words := strings.FieldsFunc(ref.Text, func(r rune) bool { return strings.ContainsRune(" ,;-–", r) })
		return slices.ContainsFunc(step, func(other *parsed.Item) bool { return slices.Contains(words, other.OutlineNumber) })
	}
	return l.parallel && above.parallel && isPeer && !slices.ContainsFunc(l.Item.References, namesStep)
}

// wave is one of the Task Dependency Graph.
type wave struct {
	id      string
	numbers []string
}

// wavesIn reads {"waves": [{"id": 0, "tasks": ["1.1"]}]}, and {"waves": [["1.1"]]}, from the last code block that has them.
func wavesIn(file *tasklist.File) []wave {
	for _, block := range slices.Backward(file.Blocks) {
		if !doc.LooksLikeJSON(block.Text) || !strings.Contains(block.Text, `"waves"`) {
			continue
		}
		graph, err := doc.ParseJSON(block.Text)
		if fault, ok := errors.AsType[*doc.Error](err); ok {
			file.Plan.Problems = append(file.Plan.Problems, prd.Problem{
				Kind: prd.Loose, File: file.Plan.Sources[0], Line: block.Line + fault.Line - 1,
				Cause: "the waves are no JSON, so the tasks run from top to bottom: " + fault.Cause,
			})
			return nil
		}
		var waves []wave
		for i, node := range graph.Get("waves").Elements() {
			w := wave{id: cmp.Or(node.Get("id", "wave").String(), strconv.Itoa(i))}
			for _, task := range cmp.Or(node.Get("tasks"), node).Elements() {
				w.numbers = append(w.numbers, tasklist.NumberIn(cmp.Or(task.Get("id"), task).String()))
			}
			waves = append(waves, w)
		}
		return waves
	}
	return nil
}

// stepsByWaves makes a step of each wave. A task that the graph leaves out, as it does checkpoints,
// gets a step of its own, once all the tasks above it are done.
func stepsByWaves(waves []wave, leaves []*leaf) [][]*parsed.Item {
	position := map[string]int{}
	for i, w := range slices.Backward(waves) {
		for _, number := range w.numbers {
			position[number] = i
		}
	}
	delete(position, "")
	members := make([][]*parsed.Item, len(waves))
	// between holds the steps before each wave, and after the last.
	between := make([][][]*parsed.Item, len(waves)+1)
	taken := map[string]bool{}
	reached := 0
	for _, l := range leaves {
		number, isNamed := l.numberIn(position)
		at := position[number]
		switch {
		case !isNamed:
			between[reached] = append(between[reached], []*parsed.Item{l.Item})
			continue
		case taken[number]:
			// The children of a parent that the wave names run one by one.
			between[at+1] = append(between[at+1], []*parsed.Item{l.Item})
		default:
			members[at] = append(members[at], l.Item)
		}
		taken[number] = true
		if !l.isOptional() {
			reached = max(reached, at+1)
		}
	}
	steps := between[0]
	for i, step := range members {
		if len(step) > 1 {
			setWave(step, waves[i].id)
		}
		steps = append(append(steps, step), between[i+1]...)
	}
	return steps
}

func (l *leaf) isOptional() bool { return l.Star() != nil && !l.standsIn }

// numberIn returns the number by which the graph knows a task: its own, or a parent's.
// One that stands in for its parent goes by the parent's alone, since tests come in later waves.
func (l *leaf) numberIn(position map[string]int) (number string, isNamed bool) {
	t := l.Task
	if l.standsIn {
		t = t.Parent
	}
	for ; t != nil; t = t.Parent {
		number := tasklist.NumberIn(t.Number)
		if _, isNamed := position[number]; isNamed {
			return number, true
		}
	}
	return "", false
}
