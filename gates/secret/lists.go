package secret

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/words"
	"gitgm/prd/lazy"
)

const listedSecret = "an entry in a list of secrets"

var (
	// listHeading starts a YAML or JSON block whose entries are credentials, whatever their own names.
	listHeading = lazy.Pattern(`(?i)^["']?(?:secrets|credentials|passwords|api[_-]?keys|stringData|github-oauth|gitlab-token)["']? *: *[{\[]?\s*$`)
	listWords   = strings.Fields("secrets credentials passwords keys stringdata oauth gitlab-token")
	// listFiles are such lists as a whole.
	listFiles = strings.Fields("secrets secret credentials creds passwords apikeys api_keys api-keys")
	listEntry = lazy.Pattern(`^\s*(?:- +|export +)?(?:["']?([\w.-]+)["']? *(?:: +|:"|= *))?["']?([\w+/=.~-]{16,})["']?,?\s*$`)
	// labelWords end the names of entries that only say which secret is meant.
	labelWords = strings.Fields("id ids uid uuid guid name arn ref path file version sha hash digest checksum fingerprint fp mac recipient tenant user username project")

	kubernetesSecret = lazy.Pattern(`(?m)^kind: *Secret\s*$`)
)

// listedSecrets finds the random values whose file or heading, and not their own name, says what they are.
func listedSecrets(file, text string) []span {
	if placeOf(file) != inSettings {
		return nil
	}
	stem, _, _ := strings.Cut(strings.TrimPrefix(strings.ToLower(path.Base(file)), "."), ".")
	isList := slices.Contains(listFiles, stem)
	hasData := strings.Contains(text, "kind: Secret") && kubernetesSecret().MatchString(text)
	if !isList && !hasData && !containsAny(strings.ToLower(text), listWords) {
		return nil
	}
	var spans []span
	const noHeading = -1
	headingIndent := noHeading
	start := 0
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " \t")
		indent := len(line) - len(content)
		if indent <= headingIndent && strings.TrimSpace(content) != "" {
			headingIndent = noHeading
		}
		switch {
		case isList || headingIndent != noHeading:
			spans = append(spans, randomEntry(line, start)...)
		case hasData && strings.TrimSpace(line) == "data:", len(content) < longestName && listHeading().MatchString(content):
			headingIndent = indent
		}
		start += len(line)
	}
	return spans
}

// randomEntry judges a line of a list, which begins at start.
func randomEntry(line string, start int) []span {
	match := listEntry().FindStringSubmatchIndex(line)
	if match == nil || gradeOf(line[match[4]:match[5]]) != random {
		return nil
	}
	if match[2] >= 0 && isLabel(line[match[2]:match[3]]) {
		return nil
	}
	return []span{{start + match[4], start + match[5], listedSecret}}
}

func isLabel(name string) bool {
	parts := wordsOf(name)
	return len(parts) == 0 || slices.Contains(labelWords, parts[len(parts)-1]) || words.Share(parts, openWords)
}

var separators = map[string]string{".csv": ",", ".tsv": "\t"}

// columnSecrets finds the values in a table's columns that are named like credentials.
// A quoted separator shifts the rest of its row, which is then judged by the wrong heading.
func columnSecrets(file, text string) []span {
	separator, isTable := separators[strings.ToLower(path.Ext(file))]
	if !isTable {
		return nil
	}
	header, rows, _ := strings.Cut(text, "\n")
	var columns []setting
	for name := range strings.SplitSeq(header, separator) {
		name = strings.Trim(name, "\" \r")
		columns = append(columns, setting{name: name, class: classOf(name), quoted: true})
	}
	if !slices.ContainsFunc(columns, func(column setting) bool { return column.class >= tokenName }) {
		return nil
	}
	where := placeOf(file)
	var spans []span
	start := len(header) + 1
	for row := range strings.Lines(rows) {
		cellStart := start
		for i, cell := range strings.Split(row, separator) {
			if i < len(columns) && columns[i].class >= tokenName {
				s := columns[i]
				s.value = strings.Trim(cell, "\" \r\n")
				s.start = cellStart + strings.Index(cell, s.value)
				if s.isSecret(where) {
					spans = append(spans, span{s.start, s.start + len(s.value), s.kind()})
				}
			}
			cellStart += len(cell) + len(separator)
		}
		start += len(row)
	}
	return spans
}
