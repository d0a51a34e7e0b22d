package checklist

import (
	"slices"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/label"
	"gitgm/prd/internal/statusword"
	"gitgm/prd/lazy"
	"gitgm/prd/prose"
)

// HoldsOf returns what a box of another tool's plan says against starting it, besides its mark.
// Its notes describe the software, so a word in quotes and an unknown "Status:" are values there, and no holds.
func HoldsOf(box doc.Box) []prd.Hold {
	isValue := func(hold prd.Hold) bool {
		return strings.IndexAny(hold.Word, `"'`) == 0 || hold.Reason == prd.UnknownStatus
	}
	return append(slices.DeleteFunc(holdsInRemarks(box), isValue), holdsInMarkup(box)...)
}

// holdsInMarkup returns the holds of a box that is struck through or commented out.
func holdsInMarkup(box doc.Box) []prd.Hold {
	var holds []prd.Hold
	if isStruck(box.Text) {
		holds = append(holds, prd.Hold{Reason: prd.Cancelled, Word: box.Text, Line: box.Line})
	}
	if box.CommentedOut {
		holds = append(holds, prd.Hold{Reason: prd.Deferred, Word: "<!--", Line: box.Line})
	}
	return holds
}

var struckStart = lazy.Pattern(`~~|<(?:s|del|strike)>`)

// isStruck reports whether a box's text is struck through from its start, or from its label on.
func isStruck(text string) bool {
	if !strings.ContainsAny(text, "~<") {
		return false
	}
	at := struckStart().FindStringIndex(text)
	return at != nil && label.ParseTitle(text[:at[0]]).Words == ""
}

// holdsInRemarks returns the holds in a box's text, and in the lines under it.
func holdsInRemarks(box doc.Box) []prd.Hold {
	var holds []prd.Hold
	if hold, held := statusword.HoldInTitle(box.Text, box.Line); held && !describesWhatGoes(box.Text, hold) {
		holds = append(holds, hold)
	}
	for _, line := range box.Section.Lines {
		if hold, held := statusword.HoldInStatusLine(line); held {
			holds = append(holds, hold)
			continue
		}
		if !statusword.HasHoldWord(line.Text) {
			continue
		}
		text := prose.Plain(line.Text)
		reason := statusword.HoldInPhrase(text)
		// Under a box, "Later: cache it" is more often a note than a status.
		isVerdict := !prose.Pause().MatchString(text) || slices.Contains([]prd.HoldReason{prd.Cancelled, prd.Superseded, prd.Blocked}, reason)
		isIndented := line.Indent > len(box.Lead)
		if reason == "" || !isVerdict || !isIndented {
			continue
		}
		if !isNoBlocker(text) && !statusword.MayBeBehaviour(text) {
			holds = append(holds, prd.Hold{Reason: reason, Word: text, Line: line.Number})
		}
	}
	return holds
}

// In "Remove the old API (no longer needed)" the remark is about the API, and not about the task.
var (
	removalVerbs = []string{"remove", "delete", "drop", "retire", "deprecate", "clean", "cleanup", "uninstall", "archive", "purge"}
	verdictWords = []string{"cancelled", "canceled", "won", "wont", "wontfix", "will", "skipped", "descoped", "out"}
)

// describesWhatGoes reports whether a hold word is about the thing that a task removes.
func describesWhatGoes(text string, hold prd.Hold) bool {
	words := prose.LowerWords(label.ParseTitle(text).Words)
	removes := len(words) > 0 && slices.Contains(removalVerbs, words[0]) && !isStruck(text)
	isVerdict := slices.ContainsFunc(prose.LowerWords(hold.Word), func(word string) bool { return slices.Contains(verdictWords, word) })
	saysReplaced := hold.Reason == prd.Superseded && !strings.HasPrefix(strings.ToLower(hold.Word), "super")
	saysGone := hold.Reason == prd.Cancelled || saysReplaced
	return removes && saysGone && !isVerdict
}

// isNoBlocker reports whether a line is a field that is left empty or denied, as "Blocked: no" is.
func isNoBlocker(text string) bool {
	_, value, isField := strings.Cut(text, ":")
	return isField && (statusword.IsNothing(value) || statusword.IsNo(value))
}
