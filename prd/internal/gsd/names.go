package gsd

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"gitgm/prd/internal/label"
)

// notPlans are the words that mark a file as one about a plan: 08-PLAN-CHECK.md.
var notPlans = []string{"PLAN", "SUMMARY", "CHECK", "REVIEW", "OUTLINE", "INDEX"}

// stemOf returns the name of a PLAN or SUMMARY file without that word. It
// takes 03-01-PLAN.md, 03-01-auth-PLAN.md, 03-PLAN-01-auth.md and PLAN.md.
func stemOf(name, kind string) (string, bool) {
	if !strings.EqualFold(path.Ext(name), ".md") || strings.HasPrefix(name, ".") {
		return "", false
	}
	words := strings.Split(name[:len(name)-len(".md")], "-")
	if last := len(words) - 1; strings.EqualFold(words[last], kind) {
		about := last > 0 && slices.Contains(notPlans, words[last-1])
		return strings.Join(words[:last], "-"), !about
	}
	at := slices.Index(words, kind)
	if at < 0 || label.NumberPrefix(words[at+1]) == "" || slices.Contains(notPlans, words[len(words)-1]) {
		return "", false
	}
	return strings.Join(slices.Delete(words, at, at+1), "-"), true
}

// idOf takes the phase and the plan's number from a file's stem.
func idOf(stem, phase string) string {
	words := strings.Split(stem, "-")
	switch {
	case stem == "":
		return phase
	case label.NumberPrefix(words[0]) == "":
		return stem
	case len(words) > 1 && label.NumberPrefix(words[1]) != "":
		return words[0] + "-" + words[1]
	case label.Unpadded(words[0]) != label.Unpadded(phase) || len(words) == 1:
		return phase + "-" + words[0]
	}
	return stem
}

func isPlanFile(file string) bool {
	if path.Dir(path.Dir(file)) != phasesDir {
		return false
	}
	_, isPlan := stemOf(path.Base(file), "PLAN")
	return isPlan
}

// isSummary takes 02-01-SUMMARY.md anywhere. A bare SUMMARY.md is a common name outside GSD's folder.
func isSummary(file string) bool {
	name := path.Base(file)
	return strings.HasSuffix(name, "-SUMMARY.md") || name == "SUMMARY.md" && strings.HasPrefix(file, toolFolder+"/")
}

func summaryName(id string) string { return id + "-SUMMARY.md" }

// summaryBeside returns the path of a plan's summary: its own, with SUMMARY for PLAN.
func summaryBeside(planFile string) string {
	base := path.Base(planFile)
	at := strings.LastIndex(strings.ToUpper(base), "PLAN")
	return path.Join(path.Dir(planFile), base[:max(at, 0)]+"SUMMARY"+base[min(at+len("PLAN"), len(base)):])
}

func phaseTitle(dir string) string {
	_, title, _ := strings.Cut(path.Base(dir), "-")
	return cmp.Or(strings.ReplaceAll(title, "-", " "), path.Base(dir))
}

// icebox is the number of the phases that hold ideas.
const icebox = "999"

// isBacklogPhase picks the phases that GSD keeps out of its sequence: 0.x for drafts, and 999.x for ideas.
func isBacklogPhase(number string) bool {
	major, _, _ := strings.Cut(label.Unpadded(number), ".")
	return major == "0" || major == icebox
}
