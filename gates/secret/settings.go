package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"gitgm/prd/lazy"
)

const (
	longestName  = 100
	longestLink  = 200
	longestValue = 4 << 10
	// shortestBareKey is the least length of a random value whose name does not prove much.
	shortestBareKey = 24
)

// link is what stands between the name of a setting and its value.
type link struct {
	// marks are the signs that it can start with, after any quote or space. They spare most patterns.
	marks   string
	pattern func() *regexp.Regexp
	// loose marks a link that prose and lists have too.
	loose bool
}

const closing = `^ *["'\x60]?\]? *`

// links are tried in order, and the first that fits counts.
var links = []link{
	// name="password" value="…", and the same in JSON, YAML and Terraform.
	{marks: ",{\r\nvVdD", pattern: lazy.Pattern(closing + `[,{]?\s*(?:(?:type|description|sensitive) *=.*\s*)* ?["']?(?i:value|default) ?["']? *[:=] *`)},
	{marks: "<>", pattern: lazy.Pattern(`^</key>\s*<string>|^</name>\s*<value>|^["']?>\s*(?:<value>)?(?:<!\[CDATA\[)?`)},
	// The value is on the next line, or is the first of a list.
	{marks: ":=", pattern: lazy.Pattern(closing + `(?:: *(?:[|>][-+]? *\r?\n\s*|\r?\n\s*- +|\r?\n[ \t]+)|[:=] *\[\s*|= *\(?\r?\n[ \t]+)`)},
	// password: str = "…"
	{marks: ":sS", pattern: lazy.Pattern(`^(?:: *&?(?:'static )?| +)(?i:str|string|secretstr|optional\[str\])\?? *= *`)},
	// Terraform's plans and outputs.
	{marks: ":", pattern: lazy.Pattern(closing + `: *\{\s*(?:"(?:sensitive|type)": *\S+\s*)*"value": *`)},
	{marks: ":=?<[", pattern: lazy.Pattern(closing + `(?::=|=>|\?=|:-|=|:|<-|\[\d*\] *=)[ \t]*(?:!!str +|&\w+ +)?(?:\$\{[\w.]+:-?)?`)},
	// A default in code, or the argument of a setter.
	{marks: ",()|?o", pattern: lazy.Pattern(`^ ?["'],\s*(?:default ?= ?)?|` + closing + `\)? *(?:\|\||\?\?|or) +|^\(`), loose: true},
	{pattern: lazy.Pattern(`^[ \t]+(?:is:? +)?`), loose: true},
}

var (
	scheme      = lazy.Pattern(`^ ?(?i:bearer|basic|token|bot|apikey) +`)
	valueOpener = lazy.Pattern(`^ ?(?:[bfru@N]|SecretStr\()?(?:"""|["'\x60])`)
)

var (
	setterWords   = strings.Fields("set with api")
	everydayWords = strings.Fields("pass auth pat credential credentials")
)

var nameIndex = sync.OnceValue(func() *keywordIndex[struct{}] {
	index := newKeywordIndex[struct{}]()
	index.add(struct{}{}, nameKeywords...)
	return index
})

// setting is a value with a name, in any format.
type setting struct {
	name   string
	class  nameClass
	value  string
	start  int // of the value
	quoted bool
	loose  bool
	// tight is set for NAME=value, which is never prose.
	tight bool
	// inline is set for NAME=value inside a string, such as a connection string.
	inline bool
}

// namedValues finds the values of settings that are named like credentials.
func (p passage) namedValues() []span {
	var spans []span
	end := 0
	nameIndex().each(p.lower, func(at int, _ struct{}) {
		if at < end {
			return
		}
		start := at
		for start > 0 && nameChars[p.text[start-1]] {
			start--
		}
		end = at
		for end < len(p.text) && nameChars[p.text[end]] {
			end++
		}
		if end-start > longestName {
			return
		}
		s, ok := p.settingAt(start, end)
		if ok && s.isSecret(p.place) {
			spans = append(spans, span{s.start, s.start + len(s.value), s.kind()})
		}
	})
	return spans
}

// settingAt reads the value of the name at text[start:end].
func (p passage) settingAt(start, end int) (setting, bool) {
	name := p.text[start:end]
	s := setting{name: name, class: classOf(name)}
	if s.class == ordinaryName || strings.HasSuffix(name, ".") || strings.HasSuffix(p.text[:start], "</") {
		return s, false
	}
	rest := p.text[end:min(len(p.text), end+longestLink)]
	next := strings.TrimLeft(rest, " \"'`]")
	for _, l := range links {
		if next == "" || l.marks != "" && !strings.Contains(l.marks, next[:1]) {
			continue
		}
		between := l.pattern().FindString(rest)
		if between == "" {
			continue
		}
		s.loose = l.loose && !strings.HasPrefix(name, "--")
		s.tight = between == "="
		s.inline = between == "=" && p.isInsideString(start)
		s.start = end + len(between)
		_, lineEnd := p.around(s.start, s.start, longestValue)
		s.readValue(p.text[s.start:lineEnd])
		return s, s.value != "" && !s.isFalseLink(p.text[:start], between, p.text[s.start+len(s.value):])
	}
	return s, false
}

func (p passage) isInsideString(at int) bool {
	from, _ := p.around(at, at, longestLink)
	isWholeLine := at-from < longestLink
	return isWholeLine && (strings.Count(p.text[from:at], `"`)%2 == 1 || strings.Count(p.text[from:at], "'")%2 == 1)
}

// isFalseLink knows a nested name, prose, a test's verdict, a list of names, a shell's ${NAME:?message},
// and a call that sets nothing.
func (s setting) isFalseLink(lead, between, tail string) bool {
	switch {
	case strings.Contains(between, "\n") && strings.HasPrefix(strings.TrimLeft(tail, ` "'`), ":"):
		return true
	case s.value[0] == ',', strings.HasPrefix(s.value, "--"), s.name == "PASS" && between == ": ":
		return true
	case strings.TrimSpace(between) == "":
		return slices.Contains(everydayWords, strings.ToLower(s.name))
	case s.loose && strings.Contains(between, ","):
		return !strings.HasSuffix(strings.TrimRight(lead, " \t\r\n\"'"), "(")
	case strings.HasSuffix(between, ":"):
		return s.value[0] == '?' || s.value[0] == '+'
	case between == "(":
		method := wordsOf(s.name[strings.LastIndexByte(s.name, '.')+1:])
		return len(method) > 1 && !slices.Contains(setterWords, method[0])
	}
	return false
}

func (s *setting) readValue(rest string) {
	opener := valueOpener().FindString(rest[:min(len(rest), 16)])
	skipped := len(opener) + len(scheme().FindString(rest[len(opener):min(len(rest), len(opener)+16)]))
	s.start += skipped
	rest = rest[skipped:]
	s.quoted = opener != ""
	if s.quoted {
		value, _, isClosed := strings.Cut(rest, opener[len(opener)-1:])
		// A quote that nothing closes ends a string, as in "PASSWORD="+password.
		if isClosed || tokenChars.holdsAll(value) && !strings.HasPrefix(value, "+") {
			s.value = strings.TrimRight(value, " \r")
		}
	} else {
		s.value = unquotedValue(rest)
	}
	if strings.HasSuffix(strings.ToLower(s.name), "cookie") {
		first, _, _ := strings.Cut(s.value, ";")
		equals := strings.IndexByte(first, '=') + 1
		s.start += equals
		s.value = first[equals:]
	}
}

// valueEnd is where a value with no quotes stops short of a space: at a tag, or the next part of a query or a connection string.
var valueEnd = lazy.Pattern(`</|\]\]>|[;&,](?:[A-Za-z_][\w.-]*=|$)|;[A-Z][a-z]+$|&amp;`)

func unquotedValue(rest string) string {
	rest = rest[:strings.IndexAny(rest+" ", " \t\r\"'`\x00")]
	if strings.ContainsAny(rest, "<];&,") {
		rest = valueEnd().Split(rest, 2)[0]
	}
	if strings.ContainsAny(rest, "({[") {
		return rest
	}
	return strings.TrimRight(rest, ".:)}]\\")
}

func (s setting) kind() string {
	if s.class == passwordName {
		return "a password or key"
	}
	return "a token or key"
}

func (s setting) isSecret(where place) bool {
	isProgram := where == inSource || where == inTest
	isCode := isProgram && !s.quoted && !s.inline
	if len(s.value) < 4 || !s.hasFittingChars(isCode, where) {
		return false
	}
	found := gradeOf(s.value)
	switch {
	case found == reference:
		return false
	case s.class == keyName:
		return found == random && len(s.value) >= shortestBareKey && where != inTest
	case where == inMessage:
		return found >= chosen || s.isWorthMasking()
	case where == inTest:
		return found == random && len(s.value) >= shortestBareKey && hasBothCases(s.value)
	case where.showsSamples(), isCode:
		return found == random
	case strings.HasSuffix(strings.ToLower(s.name), "secret") && resourceName().MatchString(s.value):
		return found == random
	case s.class == tokenName:
		looksIssued := found == chosen && !s.loose && isGenerated(s.value)
		return found == random || looksIssued
	case s.loose && !s.quoted:
		looksSet := found == chosen && where == inSettings && count(s.value, isDigit) > 0
		return found == random || looksSet
	case found == word && where == inSettings:
		return s.isPlainPassword()
	}
	return found >= chosen
}

// resourceName is how a cluster's secret is called, such as "tls-cert-2024".
var resourceName = lazy.Pattern(`^[a-z]+(?:-[a-z]+)+-v?\d+$`)

var (
	headerChars = alphanumericAnd("_-.+/=~:%|")
	bareChars   = alphanumericAnd("_-+/")
)

// hasFittingChars tells a value from an expression. Only a password may have any sign in it.
func (s setting) hasFittingChars(isCode bool, where place) bool {
	switch {
	case isCode:
		return bareChars.holdsAll(strings.TrimRight(s.value, "="))
	case s.class == keyName:
		return headerChars.holdsAll(s.value)
	case s.quoted, s.tight, where == inSettings && !s.loose, where == inMessage && s.class == passwordName:
		return true
	}
	return !strings.ContainsAny(s.value, "(){}[]")
}

// isWorthMasking accepts a weak value in a message, where the text can hardly be prose.
func (s setting) isWorthMasking() bool {
	if s.tight && s.class == passwordName {
		return true
	}
	isAssigned := s.tight || s.quoted || strings.HasPrefix(s.name, "--")
	isSureName := isAssigned || hasAnySuffix(strings.ToLower(s.name), passwordEndings)
	isWordWithDigit := count(s.value, isDigit) > 0 && !strings.Contains(s.value, " ")
	return isSureName && isWordWithDigit && len(s.value) >= 6
}

// isPlainPassword accepts what is too long or too odd for a label: a phrase with no spaces, or a word with a digit.
func (s setting) isPlainPassword() bool {
	isSureName := strings.Contains(strings.ToLower(s.name), "pass") && !s.loose
	isLabel := containsAny(strings.ToLower(s.value), nameKeywords) || !nameChars.holdsAll(s.value)
	isOdd := len(s.value) >= 16 || len(s.value) >= 7 && count(s.value, isDigit) > 0
	return isSureName && !isLabel && isOdd
}
