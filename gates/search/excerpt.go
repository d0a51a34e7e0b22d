package search

import (
	"slices"
	"strings"

	"gitgm/gates"
	"gitgm/gates/internal/code/source"
	"gitgm/gitops"
)

// Excerpt returns the code of the function that a finding names, or "" if it cannot be read.
func Excerpt(p *gates.Project, place gates.Related) string {
	lanes, err := p.Lanes()
	if err != nil {
		return ""
	}
	files := p.Repo().FilesAt(lanes.Base.ID)
	if lanes.Current != nil && lanes.Current.Name == place.Lane {
		files = p.Repo().FilesOf(lanes.Current)
	} else if lane := lanes.Find(place.Lane); lane != nil {
		files = p.Repo().FilesOf(lane)
	}
	content, err := files.Read(place.Path)
	if err != nil {
		return ""
	}
	file := source.Parse(place.Path, content)
	if file == nil {
		return ""
	}
	// The edit in question may have moved it, so its name counts before its line.
	named := slices.DeleteFunc(file.Functions, func(fn source.Function) bool { return fn.Symbol() != place.Symbol })
	if len(named) == 0 {
		return ""
	}
	fn := named[max(0, slices.IndexFunc(named, func(fn source.Function) bool { return fn.Line == place.Line }))]
	lines := strings.Split(string(content), "\n")
	lines = lines[min(fn.Line-1, len(lines)):min(fn.EndLine, len(lines))]
	if len(lines) > maxExcerpt {
		lines = append(lines[:maxExcerpt], "...")
	}
	return strings.Join(lines, "\n") + "\n"
}

// maxExcerpt is how many lines of a function Excerpt shows.
const maxExcerpt = 40

// FunctionAt returns the first and last line of the function that a finding
// places at this line of a lane's file. Where there is none, both are the line itself.
func FunctionAt(p *gates.Project, lane *gitops.Lane, path string, line int) (first, last int) {
	blob, _ := p.Repo().FilesOf(lane).Blob(path) // what cannot be read holds no function
	if file, err := p.Inputs().Parse(path, blob); err == nil && file != nil {
		for _, fn := range file.Functions {
			if fn.Line == line {
				return fn.Line, fn.EndLine
			}
		}
	}
	return line, line
}
