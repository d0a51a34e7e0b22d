package source

import (
	"strings"

	"gitgm/gates/internal/code/language"
)

// script is a block of code in a component.
type script struct {
	from, to int
	dialect
	// module is set when other files may import what it exports.
	module bool
	// inline is set when it goes to the browser as it is written, past the bundler.
	inline bool
	// src names the file that holds the code instead.
	src string
}

type dialect struct{ typed, jsx bool }

// dialects are the values of a script's lang that are read.
var dialects = map[string]dialect{
	"": {jsx: true}, "js": {jsx: true}, "javascript": {jsx: true}, "jsx": {jsx: true}, "babel": {jsx: true},
	"ts": {typed: true}, "typescript": {typed: true}, "tsx": {typed: true, jsx: true},
}

// scriptTypes gives the lang for each type that is code, less its "text/" or "application/". The others are data.
var scriptTypes = map[string]string{
	"": "", "module": "", "javascript": "", "ecmascript": "", "ecmascript-6": "", "babel": "", "jsx": "", "partytown": "",
	"ts": "ts", "typescript": "ts",
}

// scriptsOf lists a component's blocks of JavaScript and TypeScript, in order.
func scriptsOf(format *language.Component, text string) []script {
	var scripts []script
	markup := 0
	if from, found := frontmatterStart(text); found && format.Frontmatter {
		markup = frontmatterEnd(text, from)
		scripts = append(scripts, script{from: from, to: markup, dialect: dialects["ts"], module: true})
	}
	for _, element := range scriptElements(text, markup, format.Markup) {
		d, isCode := dialectOf(element.tag)
		// Within markup a script is part of the page, such as a snippet for analytics, and not of the component.
		if !isCode || element.nested && !format.Frontmatter {
			continue
		}
		s := script{from: element.from, to: element.to, dialect: d, src: element.attributes["src"]}
		switch {
		case format.Frontmatter:
			s.dialect = dialects["ts"]
			delete(element.attributes, "src")
			s.inline = len(element.attributes) > 0 && !element.has("hoist")
		case format.ModuleAttributes != "":
			s.module = element.has(format.ModuleAttributes)
		default:
			s.module = !element.has(format.InstanceAttributes)
		}
		scripts = append(scripts, s)
	}
	return scripts
}

func dialectOf(t tag) (d dialect, isCode bool) {
	mediaType, _, _ := strings.Cut(strings.ToLower(t.attributes["type"]), ";")
	lang, isCode := scriptTypes[strings.TrimPrefix(strings.TrimPrefix(mediaType, "text/"), "application/")]
	if stated := t.attributes["lang"]; stated != "" {
		lang = strings.ToLower(stated)
	}
	d, isRead := dialects[lang]
	return d, isCode && isRead
}

const fence = "---"

// frontmatterStart returns the offset after the opening fence, above which only comments may stand.
func frontmatterStart(text string) (offset int, found bool) {
	rest := strings.TrimLeft(text, blanks)
	for strings.HasPrefix(rest, "<!--") {
		_, rest, _ = strings.Cut(rest, "-->")
		rest = strings.TrimLeft(rest, blanks)
	}
	rest, found = strings.CutPrefix(rest, fence)
	return len(text) - len(rest), found
}

// frontmatterEnd finds the first fence outside strings and comments. In a half-written file one within them will do.
func frontmatterEnd(text string, from int) int {
	for l := stepper(text, from); l.pos < len(text); l.pass() {
		if strings.HasPrefix(l.rest(), fence) {
			return l.pos
		}
	}
	if n := strings.Index(text[from:], "\n"+fence); n >= 0 {
		return from + n
	}
	return len(text)
}
