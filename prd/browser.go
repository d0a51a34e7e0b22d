package prd

import (
	"slices"
	"strings"

	"gitgm/prd/prose"
)

// browserTools are the words that alone mean a browser is driven.
var browserTools = []string{"playwright", "playwriter", "puppeteer", "selenium", "cypress", "webdriver", "chromedriver", "chromium"}

// browserNames mean one as a resource, in a subject, or after one of the usingWords.
var browserNames = []string{"browser", "browsers", "chrome", "firefox", "safari", "webkit", "screenshot", "screenshots"}

// usingWords tell "check it in the browser" from a passing mention.
var usingWords = []string{"in", "via", "exec", "agent", "headless", "real", "live", "open", "launch", "drive", "drives", "using", "with"}

// notWebBrowsers are the words before "browser" that make it something else.
var notWebBrowsers = []string{"file", "asset", "object", "class", "schema", "data", "log", "media", "directory", "folder"}

func (it Item) allText() string {
	return it.Subject + "\n" + it.Text + "\n" + strings.Join(it.Acceptance, "\n")
}

// drivesBrowser goes by the item's resources, and then by its words.
func (it Item) drivesBrowser() bool {
	always := func([]string) bool { return true }
	afterUsingWord := func(before []string) bool {
		return slices.ContainsFunc(before, func(word string) bool { return slices.Contains(usingWords, word) })
	}
	if !it.WholeFile && !it.OfTool {
		afterUsingWord = always // an item of the project's own list is a few lines, so every word counts
	}
	return namesBrowser(strings.Join(it.Resources, " ")+" "+it.Subject, always) || namesBrowser(it.allText()+"\n"+it.Verify, afterUsingWord)
}

func namesBrowser(text string, counts func(before []string) bool) bool {
	words := prose.LowerWords(text)
	for i, word := range words {
		if slices.Contains(browserTools, word) {
			return true
		}
		if !slices.Contains(browserNames, word) {
			continue
		}
		isOtherKind := i > 0 && slices.Contains(notWebBrowsers, words[i-1])
		if !isOtherKind && counts(words[max(0, i-2):i]) {
			return true
		}
	}
	return false
}
