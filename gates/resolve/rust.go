package resolve

import (
	"regexp"
	"strings"
)

// singleUse is a line such as "use std::io::Read;". Its groups are what comes before the name, and the name.
var singleUse = regexp.MustCompile(`(?m)^([ \t]*(?:pub )?use [\w:]+::)(\w+(?: as \w+)?);$`)

// mergeRust gives braces to a use of one name if both sides have done so, since they then add to one list.
func mergeRust(format *reader, texts versions[string]) (string, error) {
	texts.base = singleUse.ReplaceAllStringFunc(texts.base, func(line string) string {
		start := singleUse.ReplaceAllString(line, "$1{")
		hasBraces := func(side string) bool {
			return strings.Contains("\n"+side, "\n"+start) && !strings.Contains("\n"+side, "\n"+line)
		}
		if hasBraces(texts.ours) && hasBraces(texts.theirs) {
			return singleUse.ReplaceAllString(line, "$1{$2};")
		}
		return line
	})
	return mergeTexts(format, texts)
}
