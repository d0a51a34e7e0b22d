package gates

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/gate"
	"gitgm/gitops"
)

type (
	// Agent is what only an agent's hook knows about a subject.
	Agent = gate.Agent
	// Usage is how much an agent has used of its context window and of its turns.
	Usage = gate.Usage
	// Budget says whether a checkpoint is due.
	Budget = gate.Budget
)

// ReadConfig returns the settings of the worktree at root, without starting git.
func ReadConfig(root string) (*Config, error) { return loadConfig(&gitops.Repo{Root: root}, "") }

// maxExcerpt is how many lines of a function Excerpt shows.
const maxExcerpt = 40

// Excerpt returns the code of the function that a finding names, or "" if it cannot be read.
func (p *Project) Excerpt(place Related) string {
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
	content, _ := files.Read(place.Path)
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

// IsSource reports whether a path is that of source code that the gates read.
func (p *Project) IsSource(path string) bool {
	_, known := source.LanguageOf(path)
	return known && !p.Config().Ignores(path)
}
