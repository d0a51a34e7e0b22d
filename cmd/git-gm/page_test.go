//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gitgm/gitops/gittest"
)

const (
	hostileBranch = `claude/</script><img/src=x/onerror=alert(1)>"'&{{data}}`
	hostilePath   = "<!--<script>\u202e.txt"
	hostileText   = `</script><img src=x onerror=alert(2)> {{script}} &amp;`
	hostileShown  = `<!--<script>\u202e.txt`
)

const retryFunction = `package p

func %s(attempts int, try func() error) (err error) {
	delay := 100 * time.Millisecond
	for i := 0; i < attempts; i++ {
		if err = try(); err == nil {
			return nil
		}
		time.Sleep(delay)
		delay *= 2
	}
	return fmt.Errorf("gave up after %%d tries: %%w", attempts, err)
}
`

// hostileRepo has two lanes that conflict and repeat a function, a plan and a ledger, all with markup for text.
func hostileRepo(t *testing.T) (repo, lane gittest.Repo) {
	repo = gittest.New(t)
	repo.Write(hostilePath, "one\n")
	gm(t, repo, "plan", "add", "__proto__", hostileText, "--files", "a")
	gm(t, repo, "plan", "add", "second", "Follow it", "--files", "b", "--blocked-by", "__proto__")
	repo.Commit("Start")
	repo.Git("switch", "-c", hostileBranch)
	repo.Write(hostilePath, hostileText+"\n")
	repo.Write("p/one.go", fmt.Sprintf(retryFunction, "withRetries"))
	repo.Commit(hostileText)
	repo.Git("switch", "main")
	lane = repo.AddWorktree("constructor")
	lane.Write(hostilePath, strings.Repeat("unsaved\n", 1000))
	lane.Write("p/two.go", fmt.Sprintf(retryFunction, "keepTrying"))
	gm(t, lane, "allow", "minimal/table", "p/two.go", "--why", hostileText)
	return repo, lane
}

// openSaved saves a repository's page, and opens it.
func openSaved(b browser, repo gittest.Repo) {
	file := filepath.Join(b.t.TempDir(), "audit.html")
	if err := os.WriteFile(file, gm(b.t, repo, "audit", "--all", "--format", "html"), 0o600); err != nil {
		b.t.Fatal(err)
	}
	b.open("file://" + file)
}

func TestPageInChromium(t *testing.T) {
	t.Parallel()
	b := startBrowser(t)
	repo, lane := hostileRepo(t)
	openSaved(b, repo)
	showsEveryViewAsText(b)
	opensCells(b)
	followsTheTheme(b)
	b.await(`performance.getEntriesByType('resource').length === 0`, "true")
	b.await(`(() => { try { $('main').innerHTML = '<b>' } catch (error) { return error } })()`, "TrustedHTML")
	b.complaints() // the refusal above

	team := newTeam(t)
	openSaved(b, team.repo)
	leadsWithWhatNeedsAPerson(b, team)
	explainsCollisions(b)
	fitsANarrowWindow(b)
	showsLanding(b)
	offersEachOfSeveralPlans(b)
	if complaints := b.complaints(); len(complaints) > 0 {
		t.Errorf("the console has %v", complaints)
	}

	keepsThePlaceWhileLive(b, repo, lane)
	holdsWhatIsBeingRead(b)
}

func showsEveryViewAsText(b browser) {
	for i, view := range []struct {
		name  string
		texts []string
	}{
		{"now", []string{hostileBranch + " came first", hostileShown}},
		{"branches", []string{hostileBranch, "Needs to commit 2 files", "waived minimal/table p/two.go"}},
		{"collisions", []string{hostileBranch, hostileShown, hostileText, "701 lines cut"}},
		{"plan", []string{"Wave 2", "__proto__", hostileText}},
		{"duplicates", []string{"func withRetries", "func keepTrying", "gave up after"}},
		{"ledger", []string{"waiver", "onerror=alert(2)"}},
		{"landing", []string{hostileBranch, "main has no test", "No test has run"}},
	} {
		b.press(fmt.Sprint(i))
		b.await(`$('main').innerText`, view.texts...)
		b.await(`JSON.stringify(Object.keys(__debug))`, fmt.Sprintf(`["page",%q]`, view.name))
		b.await(`document.images.length === 0 && document.scripts.length === 2`, "true")
	}
	b.press("3")
	b.await(`document.querySelectorAll('.wire').length`, "1")
}

func opensCells(b browser) {
	b.press("2")
	b.await(`$('.matrix')?.focus() ?? document.activeElement.className`, "matrix")
	b.press("n")
	b.await(`$('.readout').innerText`, "would not merge")
	b.press(keyRight)
	b.await(`$('.readout').innerText`, "constructor × main: no collision found")
	b.press("n" + keyEnter)
	b.await(`document.activeElement.id + ' ' + new URLSearchParams(location.hash).get('a')`, "diffs "+hostileBranch)
	b.await(`(([a, b]) => a.top === b.top && a.right < b.left)([...$('.panes').children].map((pane) => pane.getBoundingClientRect()))`, "true")
	b.press(keyEscape)
	b.await(`document.activeElement.className`, "matrix")

	// The top right of a board of two lanes is their pair.
	b.eval(`history.replaceState(null, '', '#view=collisions')`)
	b.clickAt(".board", 20, -20)
	b.await(`document.activeElement.id + ' ' + new URLSearchParams(location.hash).get('b')`, "diffs constructor")
}

func followsTheTheme(b browser) {
	for _, background := range []string{"rgb(245, 246, 248)", "rgb(15, 17, 22)"} {
		b.click("#theme")
		b.await(`getComputedStyle(document.body).backgroundColor`, background)
	}
}
