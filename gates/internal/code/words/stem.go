package words

import "strings"

// endings are tried in order; the first that leaves keep letters is replaced.
var endings = []struct {
	from, to string
	keep     int
}{
	{"ifications", "ify", 3}, {"ification", "ify", 3}, {"ifiers", "ify", 3}, {"ifier", "ify", 3},
	{"izations", "iz", 3}, {"ization", "iz", 3}, {"isation", "iz", 3},
	{"ssions", "ss", 4}, {"ssion", "ss", 4}, {"tions", "t", 4}, {"tion", "t", 4},
	{"ability", "", 4}, {"able", "", 4}, {"ments", "", 5}, {"ment", "", 5},
	{"ies", "y", 2}, {"ied", "y", 2}, {"ings", "", 3}, {"ing", "", 3}, {"eed", "eed", 1}, {"ed", "", 3},
	{"ers", "", 4}, {"er", "", 4}, {"ators", "at", 3}, {"ator", "at", 3}, {"ly", "", 4},
	{"ss", "ss", 1}, {"us", "us", 1}, {"is", "is", 1}, {"s", "", 2},
}

// Stem cuts the ending off a lower-case English word, so that "parse", "parses",
// "parser" and "parsing" agree. A stem need not be a word.
func Stem(word string) string {
	if len(word) < 4 {
		return word
	}
	if whole, ok := spellings().irregular[word]; ok {
		word = whole
	} else {
		word = withoutEnding(word)
	}
	n := len(word)
	if n > 3 && word[n-1] == 'e' {
		return word[:n-1]
	}
	if n > 3 && word[n-1] == word[n-2] && strings.IndexByte("bdglmnprt", word[n-1]) >= 0 {
		return word[:n-1]
	}
	return word
}

func withoutEnding(word string) string {
	last := word[len(word)-1]
	for _, e := range endings {
		if e.from[len(e.from)-1] != last {
			continue
		}
		if rest, ok := strings.CutSuffix(word, e.from); ok && len(rest) >= e.keep && strings.ContainsAny(rest+e.to, "aeiouy") {
			return rest + e.to
		}
	}
	return word
}
