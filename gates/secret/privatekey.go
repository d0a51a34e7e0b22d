package secret

import (
	"strings"

	"gitgm/prd/lazy"
)

const (
	// shortestKey is the base64 of an Ed25519 key, less some slack.
	shortestKey = 60
	// shortestKeyLine tells the lines of a key from the words of code that only names its header.
	shortestKeyLine = 20
)

var (
	keyHeader = lazy.Pattern(`-{4,5} ?BEGIN [A-Z0-9 ]*(?:PRIVATE KEY(?: BLOCK)?|OpenVPN Static key V1) ?-{4,5}|PuTTY-User-Key-File-\d:`)
	keyFooter = lazy.Pattern(`-{4,5} ?END [\w ]*-{4,5}|Private-MAC: \w+`)
	// shortKey starts as DER or OpenSSH's format does, and has no dots or words for what is left out.
	shortKey = lazy.Pattern(`^\s*(?:M[CHI]|b3Bl)[A-Za-z0-9+/=\s]+-----END`)
)

// privateKeys finds the headers that a key follows, however it is quoted, indented or cut short.
func (p passage) privateKeys() []span {
	if !containsAny(p.text, []string{"BEGIN ", "PuTTY-"}) {
		return nil
	}
	var spans []span
	for _, header := range keyHeader().FindAllStringIndex(p.text, -1) {
		body := p.text[header[1]:min(len(p.text), header[1]+margin)]
		footer := keyFooter().FindStringIndex(body)
		if footer != nil {
			body = body[:footer[1]]
		}
		size, end := keyMaterial(body)
		if footer != nil {
			end = len(body)
		}
		isPartInMessage := p.place == inMessage && size > 0
		isShortKey := !p.place.showsSamples() && shortKey().MatchString(body)
		if size >= shortestKey || isPartInMessage || isShortKey {
			spans = append(spans, span{header[0], header[1] + end, "a private key"})
		}
	}
	return spans
}

// keyMaterial measures the lines of base64 at the start of body, and returns where they end.
func keyMaterial(body string) (size, end int) {
	// Room for headers such as "Proc-Type" and "Comment".
	const widestGap = 200
	eachRun(body, base64Chars, shortestKeyLine, func(start, stop int) {
		line := body[start:stop]
		isFiller := entropy(line) < 1 || isMarkedAsSample(line) && !strings.Contains(line, "AAAA")
		if start-end <= widestGap && !isFiller && isGenerated(line) {
			size += len(line)
			end = stop
		}
	})
	return size, end
}
