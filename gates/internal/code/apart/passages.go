package apart

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/shape"
	"gitgm/gates/internal/code/source"
)

// place is where a comment stands, seen from one function.
type place int

const (
	above   place = iota // its doc, or just above it
	inside               // in its body
	head                 // before the file's code, or among its imports
	between              // earlier in the file and of no function, like the title of a section
)

// passage is a run of comments on lines that follow each other.
type passage struct {
	place     place
	sentences []sentence
}

// passagesOf lists the comments that may speak of a function.
func passagesOf(fn shape.Function) []passage {
	passages := []passage{{above, sentencesOf(fn.Doc)}}
	if tokens := fn.File.Tokens; len(tokens) > 0 && tokens[0].Kind == source.String { // a module's docstring
		passages = append(passages, passage{head, sentencesOf(source.Unquote(tokens[0].Text))})
	}
	comments := fn.File.Comments
	for len(comments) > 0 && int(comments[0].Line) <= fn.EndLine {
		run := comments[:runLength(comments)]
		comments = comments[len(run):]
		where, bears := placeOf(fn, run)
		if !bears {
			continue
		}
		var text strings.Builder
		for _, c := range run {
			text.WriteString(strings.TrimSuffix(c.Text, "*/"))
			text.WriteByte('\n')
		}
		passages = append(passages, passage{where, sentencesOf(text.String())})
	}
	return passages
}

func runLength(comments []source.Comment) int {
	n := 1
	for n < len(comments) && comments[n].Next == comments[0].Next && comments[n].Line <= comments[n-1].EndLine+1 {
		n++
	}
	return n
}

// placeOf reports false for comments that belong to other code.
func placeOf(fn shape.Function, run []source.Comment) (where place, bears bool) {
	file := fn.File
	next := int(run[0].Next)
	line := int(run[0].Line)
	switch {
	case next > fn.BodyStart:
		return inside, true
	case next > fn.Start: // among its decorators, or first in its body
		return above, true
	case trailsCode(file, run[0]):
		return between, false
	case next == fn.Start:
		return above, true
	case belongsToFunction(file, run):
		return between, false
	case next == 0 || slices.ContainsFunc(file.Imports, func(imp source.Import) bool { return imp.Line > line && imp.Line < file.Functions[0].Line }):
		return head, true
	}
	return between, true
}

// belongsToFunction reports whether a run is any function's doc, or lies inside one.
func belongsToFunction(file *source.File, run []source.Comment) bool {
	next := int(run[0].Next)
	for i := range file.Functions {
		fn := &file.Functions[i]
		isDoc := next == fn.Start && run[len(run)-1].EndLine+1 >= file.Tokens[next].Line
		if isDoc || next > fn.Start && int(run[0].Line) <= fn.EndLine {
			return true
		}
	}
	return false
}

func trailsCode(file *source.File, c source.Comment) bool {
	return c.Next > 0 && file.Tokens[c.Next-1].Line == c.Line
}
