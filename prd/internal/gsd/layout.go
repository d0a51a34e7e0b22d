package gsd

import (
	"path"
	"strings"
)

const (
	toolFolder     = ".planning"
	workstreamsDir = toolFolder + "/workstreams"
	activeFile     = toolFolder + "/active-workstream"
)

// Each stream may have these folders.
const (
	phasesDir     = "phases"
	quickDir      = "quick"
	milestonesDir = "milestones"
)

// nestedDir may hold the plans and summaries of a phase.
const nestedDir = "plans"

// stream is the name of a workstream. Each has phases, quick tasks and status files of its own, as the root has.
type stream string

// root is what stands in .planning itself.
const root stream = ""

func (s stream) path(name string) string {
	if s == root {
		return path.Join(toolFolder, name)
	}
	return path.Join(workstreamsDir, string(s), name)
}

// qualify tells an id or a phase from that of another stream.
func (s stream) qualify(name string) string {
	if s == root {
		return name
	}
	return string(s) + "-" + name
}

// local undoes qualify.
func (s stream) local(name string) string { return strings.TrimPrefix(name, s.qualify("")) }

// inEachStream returns the patterns for a file that each stream has.
func inEachStream(name string) []string { return []string{root.path(name), stream("*").path(name)} }

// place is the folder of a phase or of a quick task.
type place struct {
	stream stream
	// kind is phasesDir or quickDir.
	kind, name string
}

func (p place) isQuick() bool { return p.kind == quickDir }

func (p place) dir() string { return p.stream.path(p.kind + "/" + p.name) }

// locate returns the folder that a file lies in, and its path from there. That is empty if it lies in none.
func locate(file string) (p place, inside string) {
	rest, inTool := strings.CutPrefix(file, toolFolder+"/")
	if !inTool {
		return place{}, ""
	}
	if below, inWorkstream := strings.CutPrefix(file, workstreamsDir+"/"); inWorkstream {
		var name string
		name, rest, _ = strings.Cut(below, "/")
		p.stream = stream(name)
	}
	p.kind, rest, _ = strings.Cut(rest, "/")
	if p.kind != phasesDir && p.kind != quickDir {
		return place{}, ""
	}
	p.name, inside, _ = strings.Cut(rest, "/")
	return p, inside
}

func isPlanFile(file string) bool {
	_, inside := locate(file)
	_, isPlan := stemOf(inside, planWord)
	return isPlan
}

// isSummary takes 02-01-SUMMARY.md anywhere. A bare SUMMARY.md is a common name outside GSD's folder.
func isSummary(file string) bool {
	name := path.Base(file)
	if strings.HasSuffix(name, "-SUMMARY.md") || name == "SUMMARY.md" && strings.HasPrefix(file, toolFolder+"/") {
		return true
	}
	_, inside := locate(file)
	_, isNamedSo := stemOf(inside, summaryWord)
	return isNamedSo
}
