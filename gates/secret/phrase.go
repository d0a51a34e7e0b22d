package secret

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/words"
	"gitgm/prd/lazy"
)

var (
	recoveryPhrase = lazy.Pattern(`(?:mnemonic|(?:seed|recovery)[_ ]?phrase)["']? *[:=(] *["'\x60]?((?:[a-z]{3,8} ){11,23}[a-z]{3,8})(?:["'\x60\r\n]|$)`)
	// proseWords are in sentences and in the phrase that test networks share, and not in a wallet's.
	proseWords = strings.Fields("the and your for are test")
)

// recoveryPhrases finds the twelve or more words from which a wallet's keys are made.
func (p passage) recoveryPhrases() []span {
	if p.place.showsSamples() || !containsAny(p.lower, []string{"mnemonic", "phrase"}) {
		return nil
	}
	var spans []span
	for _, match := range recoveryPhrase().FindAllStringSubmatchIndex(p.lower, -1) {
		phrase := strings.Fields(p.lower[match[2]:match[3]])
		repeats := len(slices.Compact(slices.Clone(phrase))) < len(phrase)-1
		if !repeats && !words.Share(phrase, proseWords) {
			spans = append(spans, span{match[2], match[3], "a wallet's recovery phrase"})
		}
	}
	return spans
}
