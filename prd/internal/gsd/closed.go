package gsd

import (
	"slices"

	"gitgm/prd"
	"gitgm/prd/prose"
)

// stopWords are the statuses of a summary on which GSD itself does not go on.
var stopWords = []string{"blocked", "halted"}

// isClosable reports whether GSD goes on past a summary with this hold, and nobody has decided against the work.
func isClosable(hold prd.Hold) bool {
	words := prose.LowerWords(hold.Word)
	isStop := len(words) > 0 && slices.Contains(stopWords, words[0])
	return !isStop && (hold.Reason == prd.Superseded || !hold.Reason.SetAside())
}

// closeOvertaken completes the linked plans of a stream that later work, or their verification, has overtaken.
// A summary keeps its "awaiting-checkpoint" after the checkpoint has passed, since GSD takes it for done all along.
func closeOvertaken(folders []*folder) {
	builtOn := map[string]bool{}
	laterIsDone := false
	for _, f := range slices.Backward(folders) {
		isOvertaken := laterIsDone && f.isInSequence()
		for _, p := range slices.Backward(f.plans) {
			isVerified := f.isVerified && !p.closesGaps
			if p.isClosable && (isOvertaken || isVerified || builtOn[p.ID]) {
				p.Status = prd.Completed
			}
			if !p.Done() {
				continue
			}
			laterIsDone = laterIsDone || f.isInSequence()
			for _, id := range p.BlockedBy {
				builtOn[id] = true
			}
		}
	}
}
