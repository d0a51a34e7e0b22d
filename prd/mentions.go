package prd

import (
	"slices"
	"strings"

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

func (it Item) prose() string {
	return it.Subject + "\n" + it.Text + "\n" + strings.Join(it.Acceptance, "\n")
}

// drivesBrowser goes by the item's resources, and then by its words.
func (it Item) drivesBrowser() bool {
	always := func([]string) bool { return true }
	cued := func(before []string) bool {
		return slices.ContainsFunc(before, func(word string) bool { return slices.Contains(browserCues, word) })
	}
	if !it.WholeFile {
		cued = always // an item of a list is a few lines, so every word counts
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
