//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"gitgm/gitops/gittest"
)

const landedBranch = "agent/with-a-name-so-long-that-no-column-of-the-page-has-room-for-it"

// numbered is a file of 80 lines, some with a word added.
func numbered(words map[int]string) string {
	var text strings.Builder
	for n := 1; n <= 80; n++ {
		fmt.Fprintln(&text, strings.TrimSpace(fmt.Sprint("line ", n, " ", words[n])))
	}
	return text.String()
}

// everyTenth changes more places than a file has findings for.
func everyTenth(word string) map[int]string {
	words := map[int]string{}
	for n := 10; n <= 70; n += 10 {
		words[n] = word
	}
	return words
}

// team has a lane that came first and three that conflict with it, two uncommitted lanes that conflict, and a plan.
type team struct {
	repo  gittest.Repo
	lanes map[string]gittest.Repo
}

func newTeam(t *testing.T) team {
	repo := gittest.New(t)
	for _, name := range []string{"many", "moved", "waived", "tied"} {
		repo.Write(name, numbered(map[int]string{1: name}))
	}
	gm(t, repo, "plan", "add", "cart", "Fill the cart", "--files", "cart/**")
	gm(t, repo, "plan", "add", "tax", "Charge tax", "--files", "cart/tax.go")
	gm(t, repo, "plan", "add", "mail", "Mail receipts", "--files", "mail/**", "--blocked-by", "tax")
	repo.Write(".gm.yml", "test: 'true'\n")
	repo.Commit("Start")
	repo.Git("branch", landedBranch)
	lanes := map[string]gittest.Repo{}
	for _, name := range []string{"a-first", "b-many", "c-renames", "d-waives", "tied-1", "tied-2", "shopper"} {
		lanes[name] = repo.AddWorktree(name)
	}
	change := func(lane, file, first string, words map[int]string) {
		words[1] = first
		lanes[lane].Write(file, numbered(words))
	}
	change("a-first", "many", "many", everyTenth("first"))
	change("a-first", "moved", "moved", map[int]string{5: "first"})
	change("a-first", "waived", "waived", map[int]string{5: "first"})
	lanes["a-first"].Commit("Come first")
	change("b-many", "many", "many", everyTenth("second"))
	lanes["b-many"].Commit("Come second")
	lanes["c-renames"].Git("rm", "-q", "moved")
	change("c-renames", "renamed", "moved", map[int]string{5: "second"})
	change("d-waives", "waived", "waived", map[int]string{5: "second"})
	gm(t, lanes["d-waives"], "allow", "overlap/conflict", "waived", "--why", "We merge it on Friday")
	change("tied-1", "tied", "tied", map[int]string{5: "one"})
	change("tied-2", "tied", "tied", map[int]string{5: "two"})
	gm(t, lanes["shopper"], "start", "cart")
	return team{repo, lanes}
}

// copyAndRun presses a Copy button, and runs what it copied in the base's checkout.
func copyAndRun(b browser, repo gittest.Repo, selector string) {
	b.t.Helper()
	b.eval(`(navigator.clipboard.writeText = async (text) => (window.copied = text), window.copied = '')`)
	b.click(selector + " .copy")
	b.await(`copied`, "git")
	shell := exec.Command("sh", "-c", b.eval(`copied`))
	shell.Dir = repo.Dir
	shell.Env = append(os.Environ(), gittest.Env()...)
	if out, err := shell.CombinedOutput(); err != nil {
		b.t.Fatalf("%s: %v\n%s", shell, err, out)
	}
}

func leadsWithWhatNeedsAPerson(b browser, team team) {
	var dryRun struct{ Order []string }
	if err := json.Unmarshal(gm(b.t, team.repo, "land", "--all", "--dry-run", "--format", "json"), &dryRun); err != nil {
		b.t.Fatal(err)
	}
	b.await(`JSON.stringify([__debug.now.canLand.join(), __debug.now.problems])`,
		fmt.Sprintf(`[%q,["a-first and b-many conflict","a-first and c-renames conflict","tied-1 and tied-2 conflict"]]`, strings.Join(dryRun.Order, ",")))
	b.await(`$('.tiles').textContent`, "3 problems need a person", "1 lane can land", "5 lanes are at work")
	b.await(`$('main').innerText`, "a-first came first", "Neither came first", "git gm land a-first")
	b.await(`$('#pulse').innerText.includes('Saved ') && $('#pulse').innerText.includes(new Date($('#pulse time').dateTime).getFullYear())`, "true")

	// The step for two uncommitted lanes decides who goes first.
	copyAndRun(b, team.repo, `[data-key="problem conflict tied"]`)
	if said := string(gm(b.t, team.lanes["tied-2"], "check")); !strings.Contains(said, "tied-1 has other changes to these lines, and came first") {
		b.t.Errorf("after the step: %s", said)
	}
}

func explainsCollisions(b browser) {
	b.click(`[data-key="problem conflict many"] h3 a`)
	b.await(`$('#diffs')?.innerText`, "a-first came first", "7 conflicts", "conflict 7 of 7, line 70", "merge a-first")
	b.await(`JSON.stringify($$('.pane').map((pane) => pane.querySelectorAll('.marker').length))`, "[7,7]")
	b.click(`.jumps button:last-child`)
	b.await(`$$('.code').every((code) => code.scrollTop > 500)`, "true")

	b.click(`[data-key="pair a-first c-renames"]`)
	b.await(`$('#diffs').innerText`, "Renamed from moved to renamed")
	b.await(`JSON.stringify($$('.stat').map((stat) => stat.innerText))`, `["+1 −1","+1 −1"]`)

	b.click(`[data-key="pair a-first d-waives"]`)
	b.await(`$('#diffs header').innerText + $('#diffs .said').innerText`, "waived", "Waived in d-waives: We merge it on Friday")
	b.await(`$('#diffs').innerText.includes('would not merge')`, "false")
}

func fitsANarrowWindow(b browser) {
	b.resize(400, 700)
	for view := range 7 {
		b.press(fmt.Sprint(view))
		b.await(`$('#tabs [aria-current]').ariaKeyShortcuts + ' ' + (document.documentElement.scrollWidth <= innerWidth)`, fmt.Sprint(view, " true"))
	}
	b.press("0")
	b.click(`a.tile[href$="landing"]`)
	b.await(`$('.order')?.getBoundingClientRect().bottom < innerHeight && __debug.page.view`, "landing")

	b.press("1")
	b.await(`$('#clean-up')?.innerText`, landedBranch)
	b.await(`$$('.command').every((command) => command.scrollWidth <= command.clientWidth)`, "true")

	b.press("3")
	b.await(`$('main').innerText`, ".prd", "waits for tax", "waits until cart is finished")
	b.click(`[data-key="item tax"]`)
	b.await(`$('.items .card')?.innerText`, "both change")
	b.await(`$('.items .card').getBoundingClientRect().top >= document.activeElement.getBoundingClientRect().bottom && document.activeElement.dataset.key`, "item tax")
	b.resize(1200, 600)
}

func showsLanding(b browser) {
	repo := gittest.New(b.t)
	repo.Write("log", "FAIL: "+hostileText+"\n")
	repo.Commit("Start")
	lanes := map[string]gittest.Repo{}
	for _, name := range []string{"one", "two"} {
		lanes[name] = repo.AddWorktree(name)
		lanes[name].Write(name, name+"\n")
		lanes[name].Commit("Add " + name)
	}
	gm(b.t, repo, "try", "--test", "cat log; ! test -f one || ! test -f two")
	url, _ := serve(b.t, repo)
	openLive(b, url)
	b.await(`$('#problems')?.innerText`, "one and two failed the test together", hostileText)
	b.press("2")
	b.await(`$('#diffs .log')?.innerText`, hostileText)
	b.press("6")
	b.await(`$('main').innerText`, "Last try", "current", "one came first", hostileText, "The whole log")
	b.await(`document.images.length === 0 && document.scripts.length === 2`, "true")

	lanes["two"].Git("mv", "two", "mended")
	lanes["two"].Commit("Mend it")
	b.await(`$('main').innerText + __debug.landing.order`, "out of date", "two has changed", "one,two")
	copyAndRun(b, repo, `[data-key="last test"]`)
	b.await(`$('main').innerText`, "proved: merges, and passed the test", "current")
	copyAndRun(b, repo, `.order + .entry`)
	b.await(`$('main').innerText`, "Last landing", "one and two have landed", "No lane is ready")
	b.open("about:blank")
}

func offersEachOfSeveralPlans(b browser) {
	repo := gittest.New(b.t)
	repo.Write(".specify/memory/constitution.md", "Be kind.\n")
	for _, name := range []string{"001-login", "002-cart"} {
		repo.Write("specs/"+name+"/tasks.md", "# Tasks\n\n## Phase 1: Setup\n\n- [ ] T001 Write src/"+name+".go\n")
	}
	repo.Commit("Start")
	openSaved(b, repo)
	b.press("3")
	b.await(`$$('.command').map((command) => command.innerText).join(';')`, "git gm serve --plan specs/001-login/tasks.md;git gm serve --plan specs/002-cart/tasks.md")
	repo.Write(".gm.yml", "plan: specs/002-cart/tasks.md\n")
	openSaved(b, repo)
	b.press("3")
	b.await(`$('main header').innerText`, "specs/002-cart/tasks.md", "spec-kit")
}
