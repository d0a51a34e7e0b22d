package gsd

import (
	"cmp"
	"slices"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/record"
	"gitgm/prd/internal/statusword"
	"gitgm/prd/prose"
)

// resumeKey in a summary lets its plan start again. The status stays, so GSD too knows that the work is not done.
const resumeKey = "resume"

// summarySuccessWords say that a plan is done in its summary, besides the usual words.
var summarySuccessWords = []string{
	"verified", "validated", "passed", "pass", "success", "successful", "succeeded", "executed", "approved", "accepted", "ok", "green", "deployed",
	"completewithdeviations", "completedwithdeviations", "completewithnotes", "completedwithnotes",
}

// summaryField is a key of a summary's front matter.
type summaryField struct {
	line  int // 0 if it has none
	value string
}

// findInSummary finds a key by its line, since much front matter is not valid YAML. Executors also put the status under metrics.
func findInSummary(front, wanted string) summaryField {
	var nested summaryField
	block := ""
	for i, line := range strings.Split(front, "\n") {
		key, _, isKey := strings.Cut(line, ":")
		atMargin := key == strings.TrimLeft(key, " \t-#")
		if !isKey || !atMargin && block != "metrics" {
			continue
		}
		key = doc.Fold(strings.Trim(key, ` "'`))
		if atMargin {
			block = key
		}
		if key != wanted {
			continue
		}
		field := summaryField{line: i + 1, value: doc.LooseMap(line).Get(wanted).String()}
		if atMargin {
			return field
		}
		nested = field
	}
	return nested
}

// summaryStatus finds the status in a summary's front matter, or else in a line under its title that holds the plan.
func summaryStatus(text string) summaryField {
	front, _, _ := doc.FrontMatter(text)
	if status := findInSummary(front, "status"); status.line > 0 {
		return status
	}
	opening, _, _ := strings.Cut(text, "\n## ")
	frontLines := strings.Count(front, "\n")
	for i, line := range strings.Split(opening, "\n") {
		if i < frontLines || !strings.Contains(strings.ToLower(line), "status") {
			continue
		}
		if hold, held := statusword.HoldInStatusLine(doc.Line{Text: line}); held && hold.Reason != prd.UnknownStatus {
			return summaryField{line: i + 1, value: hold.Word}
		}
	}
	return summaryField{}
}

// summaryHold returns what a GSD summary says against its plan being done. Its Reason is empty if the plan is.
func summaryHold(name, text string) prd.Hold {
	field := summaryStatus(text)
	status, reason := statusword.Parse(field.value)
	word, _ := statusword.CutRemark(field.value)
	saysHold := reason != "" && reason != prd.UnknownStatus
	isSuccess := slices.Contains(summarySuccessWords, prose.Squeeze(word)) && !saysHold && !statusword.IsDoubted(field.value)
	if field.value == "" || status == prd.Completed || isSuccess {
		return prd.Hold{}
	}
	return prd.Hold{Reason: cmp.Or(reason, prd.Blocked), Word: field.value, File: name, Line: field.line}
}

// completeSummary returns a summary whose status says that its plan is done.
func completeSummary(text string) string {
	return setInSummary(withoutResume(text), "status", "complete")
}

func withoutResume(text string) string {
	front, _, _ := doc.FrontMatter(text)
	resume := findInSummary(front, resumeKey)
	if resume.line == 0 {
		return text
	}
	return strings.Join(slices.Delete(strings.Split(text, "\n"), resume.line-1, resume.line), "\n")
}

// setInSummary sets a key in a summary's front matter, and changes no other line.
func setInSummary(text, key, value string) string {
	end := ""
	if strings.Contains(text, "\r\n") {
		end = "\r"
	}
	entry := key + ": " + value + end
	lines := strings.Split(text, "\n")
	front, _, hasFront := doc.FrontMatter(text)
	if field := findInSummary(front, key); field.line > 0 {
		old := lines[field.line-1]
		lines[field.line-1] = old[:len(old)-len(strings.TrimLeft(old, " \t"))] + entry
	} else if hasFront {
		rule := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "---") })
		lines = slices.Insert(lines, rule+1, entry)
	} else {
		lines = slices.Insert(lines, 0, "---"+end, entry, "---"+end)
	}
	return strings.Join(lines, "\n")
}

// readSummary gives a plan the state that its summary says.
func readSummary(r *format.Reader, item *planFile, name string) {
	item.Summary = name
	item.HasSummary = true
	file, _, err := r.Read(name)
	if err == nil {
		err = format.RefuseConflictMarkers(name, file.Body)
	}
	if err != nil {
		item.Inherit(prd.Hold{Reason: prd.UnknownStatus, Word: "a summary that cannot be read", File: name, Line: 1})
		return
	}
	hold := summaryHold(name, file.Body)
	if hold.Reason == "" {
		item.Status = prd.Completed
		return
	}
	front, _, _ := doc.FrontMatter(file.Body)
	status, reason := statusword.Lookup(hold.Word)
	isToDo := status == prd.Pending && reason == ""
	resumes := statusword.IsYes(findInSummary(front, resumeKey).value)
	item.isClosable = !resumes && isClosable(hold)
	if isToDo || resumes {
		return
	}
	item.Holds = slices.Insert(item.Holds, 0, parsed.Hold{Hold: hold, Release: doc.Field{Key: resumeKey, Value: true}})
	item.NoteReplacement(hold)
	item.ReplacedBy = append(item.ReplacedBy, doc.LooseMap(front).Get(record.ReplacedByKeys...).Strings()...)
}
