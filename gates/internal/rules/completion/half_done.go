package completion

import (
	"regexp"
	"strings"
	"sync"

	"gitgm/gates/ledger"
	"gitgm/gates/saving"
	"gitgm/gitops"
)

// IsHalfDone is EndsInCheckpoint for a lane whose last commit has this message, which may also be one such as "WIP".
func IsHalfDone(record *ledger.Ledger, lane *gitops.Lane, message string) bool {
	hasTrailer := strings.Contains(message, "\n"+saving.CheckpointTrailer+":")
	return EndsInCheckpoint(record, lane, hasTrailer || halfDone().MatchString(message))
}

// halfDone matches the checkpoints of agents that never had git gm, and not a subject such as "Checkpoint the model".
var halfDone = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\[?(wip([\s:!(\]]|$)|checkpoint( ?[:\]\n]|$| before ))`)
})
