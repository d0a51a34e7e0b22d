package duplicate

import (
	"slices"

	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
)

// withoutMoved drops the functions that were renamed and edited in one step. Each
// succeeds one that the change removes, so any twin that it has is old debt.
func withoutMoved(functions []added, sources []gate.SourceChange) []added {
	gone := removedBy(sources)
	if len(gone) == 0 {
		return functions
	}
	sketches := make([]shape.Sketch, len(gone))
	for i, old := range gone {
		sketches[i] = shape.SketchOf(old.Function)
	}
	return slices.DeleteFunc(functions, func(fn added) bool {
		screen := shape.SketchOf(fn.Function).Screen()
		for i, old := range gone {
			if screen(sketches[i]) == 0 {
				continue
			}
			if grade, _ := shape.Compare(shape.Function(fn), old); grade != shape.NoCopy {
				sketches[i] = nil
				return true
			}
		}
		return false
	})
}

// removedBy lists the functions of which neither the name nor the body is left in the changed files.
func removedBy(sources []gate.SourceChange) []shape.Function {
	names := map[string]bool{}
	bodies := map[uint64]bool{}
	each := func(file *source.File, visit func(*source.Function)) {
		for i := 0; file != nil && i < len(file.Functions); i++ {
			visit(&file.Functions[i])
		}
	}
	for _, change := range sources {
		each(change.After, func(fn *source.Function) {
			names[fn.Symbol()] = true
			bodies[fn.BodyHash()] = true
		})
	}
	var gone []shape.Function
	for _, change := range sources {
		each(change.Before, func(fn *source.Function) {
			if !names[fn.Symbol()] && !bodies[fn.BodyHash()] {
				gone = append(gone, shape.Function{File: change.Before, Function: fn})
			}
		})
	}
	return gone
}
