package main

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gitgm/gitops/gittest"
)

// manualPage is the README or a page of docs.
type manualPage struct{ name, text string }

func forEachPage(t *testing.T, check func(*testing.T, manualPage)) {
	for _, page := range manualPages(t) {
		t.Run(filepath.Base(page.name), func(t *testing.T) {
			t.Parallel()
			check(t, page)
		})
	}
}

func manualPages(t *testing.T) []manualPage {
	files, err := filepath.Glob(filepath.Join(projectRoot, "docs", "*.md"))
	must(t, err)
	pages := []manualPage{readPage(t, "README.md")}
	for _, file := range files {
		pages = append(pages, readPage(t, "docs/"+filepath.Base(file)))
	}
	return pages
}

func readPage(t *testing.T, name string) manualPage {
	text, err := os.ReadFile(filepath.Join(projectRoot, name))
	must(t, err)
	return manualPage{name, string(text)}
}

var (
	codeBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")
	codeSpan  = regexp.MustCompile("`([^`\n]+)`")
)

func (p manualPage) blocks(language string) (blocks []string) {
	for _, block := range codeBlock.FindAllStringSubmatch(p.text, -1) {
		if block[1] == language {
			blocks = append(blocks, block[2])
		}
	}
	return blocks
}

func (p manualPage) prose() string { return codeBlock.ReplaceAllString(p.text, "") }

func captures(pattern *regexp.Regexp, text string) (found []string) {
	for _, match := range pattern.FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func TestManualLinks(t *testing.T) {
	link := regexp.MustCompile(`\]\(([^)\s]+)\)`)
	heading := regexp.MustCompile(`(?m)^#+ (.*)$`)
	unspoken := regexp.MustCompile(`[^\w -]`)
	readme := readPage(t, "README.md")
	forEachPage(t, func(t *testing.T, page manualPage) {
		if page != readme && !strings.Contains(readme.text, "]("+page.name+")") {
			t.Error("the README does not list this page")
		}
		for _, target := range captures(link, codeSpan.ReplaceAllString(page.prose(), "")) {
			if strings.Contains(target, "://") {
				continue
			}
			file, anchor, _ := strings.Cut(target, "#")
			linked := page
			if file != "" {
				linked = readPage(t, filepath.Join(filepath.Dir(page.name), file))
			}
			if anchor != "" && !slices.ContainsFunc(captures(heading, linked.prose()), func(title string) bool {
				return strings.ReplaceAll(unspoken.ReplaceAllString(strings.ToLower(title), ""), " ", "-") == anchor
			}) {
				t.Errorf("%s names no heading", target)
			}
		}
	})
}

func TestRulesPageIsCurrent(t *testing.T) {
	if string(gm(t, gittest.New(t), "explain", "--format", "markdown")) != readPage(t, "docs/rules.md").text {
		t.Error("to refresh it: go run ./cmd/git-gm explain --format markdown > docs/rules.md")
	}
}

// helpOfCommands maps each command, such as "plan add", to its help.
func helpOfCommands(t *testing.T) map[string]string {
	repo := gittest.New(t)
	listed := regexp.MustCompile(`(?m)^  ([a-z][a-z-]*)  `)
	helps := map[string]string{}
	var visit func(words ...string)
	visit = func(words ...string) {
		help := string(gm(t, repo, append([]string{"help"}, words...)...))
		helps[strings.Join(words, " ")] = help
		for _, name := range captures(listed, help) {
			visit(append(slices.Clone(words), name)...)
		}
	}
	visit()
	return helps
}

// TestManualNamesWhatExists holds every command, flag and rule in the manual to the program's own lists.
func TestManualNamesWhatExists(t *testing.T) {
	helps := helpOfCommands(t)
	rules := readPage(t, "docs/rules.md").text
	call := regexp.MustCompile("git gm ([a-z][^`\n&|#]*)")
	flag := regexp.MustCompile(`(?:^|[ \[])(--[a-z][a-z-]*)`)
	foreign := regexp.MustCompile(`'[^']*'|"[^"]*"| -- .*`)
	gateNames := captures(regexp.MustCompile(`([a-z]+)/incomplete`), rules)
	rule := regexp.MustCompile("`((?:" + strings.Join(gateNames, "|") + ")/[a-z-]+)`")
	unmentioned := maps.Clone(helps)
	maps.DeleteFunc(unmentioned, func(command, _ string) bool { return command == "" || strings.Contains(command, " ") })
	for _, page := range manualPages(t) {
		code := slices.Concat(captures(codeSpan, page.prose()), page.blocks("sh"), page.blocks(""))
		for _, span := range captures(codeSpan, page.prose()) {
			if first, _, _ := strings.Cut(span, " "); helps[first] != "" {
				code = append(code, "git gm "+span)
			}
		}
		for _, line := range captures(call, strings.ReplaceAll(strings.Join(code, "\n"), "\\\n", "")) {
			words := strings.Fields(line)
			command := words[0]
			delete(unmentioned, command)
			if len(words) > 1 && helps[command+" "+words[1]] != "" {
				command += " " + words[1]
			}
			if helps[command] == "" && command != "help" {
				t.Errorf("%s: there is no command %q", page.name, command)
			}
			for _, name := range captures(flag, foreign.ReplaceAllString(line, "")) {
				if !regexp.MustCompile(name + `[ ,\n]`).MatchString(helps[command]) {
					t.Errorf("%s: %s has no flag %s", page.name, command, name)
				}
			}
		}
		for _, id := range captures(rule, page.text) {
			if !strings.Contains(rules, id) {
				t.Errorf("%s: there is no rule %s", page.name, id)
			}
		}
	}
	if len(unmentioned) > 0 {
		t.Errorf("no page mentions %q", slices.Sorted(maps.Keys(unmentioned)))
	}
}
