package prd

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"gitgm/prd/prose"
)

// browserTools are the words that alone mean a browser is driven.
var browserTools = []string{"playwright", "playwriter", "puppeteer", "selenium", "cypress", "webdriver", "chromedriver", "chromium"}

// browserNames mean one as a resource, in a subject, or after a browserCue.
var browserNames = []string{"browser", "browsers", "chrome", "firefox", "safari", "webkit", "screenshot", "screenshots"}

// browserCues tell "check it in the browser" from a passing mention.
var browserCues = []string{"in", "via", "exec", "agent", "headless", "real", "live", "open", "launch", "drive", "drives", "using", "with"}

// notWebBrowsers are the words before "browser" that make it something else.
var notWebBrowsers = []string{"file", "asset", "object", "class", "schema", "data", "log", "media", "directory", "folder"}

// sourceExtensions let a bare name, with no folder, count as a path.
const sourceExtensions = " c cc cfg cjs cpp cs css csv dart ex exs gd go gradle graphql h hpp html ini java js json jsx kt lock lua md mjs mod php proto ps1 py rb rs scala scss sh sql svelte swift tf toml ts tsx txt vue xml yaml yml zig "

// bareFiles are files that have no extension; productNames only look like files.
var (
	bareFiles    = []string{"Makefile", "Dockerfile", "Gemfile", "Justfile", ".gitignore", ".gitattributes", ".env"}
	productNames = []string{"node.js", "next.js", "vue.js", "nuxt.js", "react.js", "express.js", "three.js", "d3.js", "chart.js", "nest.js"}
)

func (it Item) prose() string {
	return it.Subject + "\n" + it.Text + "\n" + strings.Join(it.Acceptance, "\n")
}

// drivesBrowser goes by the item's resources, and then by its words.
func (it Item) drivesBrowser() bool {
	always := func([]string) bool { return true }
	cued := func(before []string) bool {
		return slices.ContainsFunc(before, func(word string) bool { return slices.Contains(browserCues, word) })
	}
	if !it.isGSD() {
		cued = always // a gm item is a few lines, so every word counts
	}
	return namesBrowser(strings.Join(it.Resources, " ")+" "+it.Subject, always) || namesBrowser(it.prose()+"\n"+it.Verify, cued)
}

func namesBrowser(text string, counts func(before []string) bool) bool {
	words := prose.LowerWords(text)
	for i, word := range words {
		if slices.Contains(browserTools, word) {
			return true
		}
		if slices.Contains(browserNames, word) && (i == 0 || !slices.Contains(notWebBrowsers, words[i-1])) && counts(words[max(0, i-2):i]) {
			return true
		}
	}
	return false
}

// namedPaths returns the paths that the item's text names. A bare file name may
// lie in any folder.
func (it Item) namedPaths() []string {
	var paths []string
	for _, word := range strings.FieldsFunc(it.prose(), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("`\"'<>;|=", r) }) {
		word = strings.TrimRight(strings.TrimLeft(word, "(,"), ".,:!?)")
		if strings.HasPrefix(word, "**") && strings.HasSuffix(word, "**") {
			word = strings.Trim(word, "*")
		}
		if strings.Contains(word, "://") || strings.HasPrefix(word, "@") || strings.HasPrefix(word, "/") {
			continue
		}
		word, _, _ = strings.Cut(word, ":") // a line number
		word = strings.ReplaceAll(word, `\`, "/")
		isFile := strings.Contains(sourceExtensions, " "+strings.TrimPrefix(path.Ext(word), ".")+" ") && path.Ext(word) != word ||
			slices.Contains(bareFiles, path.Base(word))
		switch {
		case !strings.Contains(word, "/"):
			if isFile && !slices.Contains(productNames, strings.ToLower(word)) {
				paths = append(paths, "**/"+word)
			}
		case isFile || strings.HasSuffix(word, "/") || strings.Contains(word, "/*"):
			paths = append(paths, word)
		}
	}
	return cleanPaths(paths)
}
