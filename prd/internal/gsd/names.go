package gsd

import (
	"path"
	"slices"
	"strings"

	"gitgm/prd/internal/label"
)

// The words that make a file a plan or a summary.
const (
	planWord    = "PLAN"
	summaryWord = "SUMMARY"
)

// notPlans are the words that mark a file as one about a plan: 08-PLAN-CHECK.md.
var notPlans = []string{planWord, summaryWord, "CHECK", "REVIEW", "OUTLINE", "INDEX"}

// stemOf returns the name of a plan or a summary without that word, given its path from its phase's folder.
// It takes 03-01-PLAN.md, 03-01-auth-PLAN.md, 03-PLAN-01-auth.md, PLAN.md and plans/PLAN-01.md.
func stemOf(inside, kind string) (string, bool) {
	name, isNested := strings.CutPrefix(inside, nestedDir+"/")
	extension := path.Ext(name)
	name = strings.TrimSuffix(name, extension)
	isCopy := strings.HasPrefix(name, ".") || strings.EqualFold(path.Ext(name), ".pre-bounce")
	if !strings.EqualFold(extension, ".md") || isCopy || strings.Contains(name, "/") {
		return "", false
	}
	words := strings.Split(name, "-")
	last := len(words) - 1
	if strings.EqualFold(words[last], kind) && !isNested {
		isAbout := kind == summaryWord && last > 0 && slices.Contains(notPlans, words[last-1])
		return strings.Join(words[:last], "-"), !isAbout
	}
	at := slices.Index(words[:last], kind)
	if at < 0 || !isNumber(words[at+1]) || slices.Contains(notPlans, words[last]) {
		return "", false
	}
	return strings.Join(slices.Delete(words, at, at+1), "-"), true
}

func isNumber(word string) bool { return label.NumberPrefix(word) != "" }

func summaryName(id string) string { return id + "-SUMMARY.md" }

// ownSummaries returns the names that only this plan's summary can have: its own with SUMMARY for PLAN, or with SUMMARY added.
func ownSummaries(inside string) (swapped, added string) {
	dir, name := path.Split(inside)
	words := strings.Split(strings.TrimSuffix(name, path.Ext(name)), "-")
	added = dir + summaryName(strings.Join(words, "-"))
	at := len(words) - 1
	if dir != "" || !strings.EqualFold(words[at], planWord) {
		at = slices.Index(words, planWord)
	}
	words[at] = summaryWord
	return dir + strings.Join(words, "-") + ".md", added
}

// newSummaryName returns a name under which GSD finds a plan's summary. It swaps the first "plan" in a
// name, even that of "planner", and outside the nested folder it looks only at names that end in SUMMARY.
func newSummaryName(inside string) string {
	swapped, added := ownSummaries(inside)
	dir, name := path.Split(inside)
	swapsRightWord := strings.Index(strings.ToUpper(name), planWord) == strings.Index(path.Base(swapped), summaryWord)
	if dir != "" || swapsRightWord && strings.HasSuffix(swapped, "SUMMARY.md") {
		return swapped
	}
	return added
}
