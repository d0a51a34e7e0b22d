//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gitgm/cmd/git-gm/internal/inspect"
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

func serve(t *testing.T, repo gittest.Repo) (url string, server *exec.Cmd) {
	server = exec.Command("git-gm", "serve", "--addr", "localhost:0")
	server.Dir = repo.Dir
	server.Env = append(os.Environ(), gittest.Env()...)
	return startAndRead(t, server, `(http://127\.0\.0\.1:\d+)/`), server
}

func TestPageInChromium(t *testing.T) {
	t.Parallel()
	b := startBrowser(t)
	repo, lane := hostileRepo(t)
	file := filepath.Join(t.TempDir(), "audit.html")
	if err := os.WriteFile(file, gm(t, repo, "audit", "--all", "--format", "html"), 0o600); err != nil {
		t.Fatal(err)
	}
	b.open("file://" + file)
	showsEveryViewAsText(b)
	opensCells(b)
	followsTheTheme(b)
	b.await(`performance.getEntriesByType('resource').length === 0`, "true")
	if complaints := b.complaints(); len(complaints) > 0 {
		t.Errorf("the console has %v", complaints)
	}
	b.await(`(() => { try { $('main').innerHTML = '<b>' } catch (error) { return error } })()`, "TrustedHTML")
	keepsThePlaceWhileLive(b, repo, lane)
	showsAFailedTest(b, t)
}

func showsAFailedTest(b browser, t *testing.T) {
	repo := gittest.New(t)
	repo.Write("log", "FAIL: "+hostileText+"\n")
	repo.Commit("Start")
	for _, name := range []string{"one", "two"} {
		lane := repo.AddWorktree(name)
		lane.Write(name, name+"\n")
		lane.Commit("Add " + name)
	}
	repo.Write("news", "news\n")
	repo.Commit("Move on")
	gm(t, repo, "try", "--test", "cat log; ! test -f one || ! test -f two")
	url, _ := serve(t, repo)
	b.open(url)
	b.await(`$('main').innerText`, "broken, behind by 1", "Needs to pass the test with one", "proved: merges, and passed the test", "git gm land one")
	b.click(`[data-key="summary lane two"]`)
	b.await(`$('details[open] .log')?.innerText`, hostileText)
	b.press("2")
	b.await(`$('#diffs .log')?.innerText`, hostileText)
	b.await(`document.images.length === 0 && document.scripts.length === 2`, "true")
}

func showsEveryViewAsText(b browser) {
	for i, view := range []struct {
		name  string
		texts []string
	}{
		{"branches", []string{hostileBranch, "Needs 2 files committed", "waived minimal/table p/two.go"}},
		{"collisions", []string{hostileBranch, hostileShown, hostileText, "701 lines cut"}},
		{"plan", []string{"Wave 2", "__proto__", hostileText}},
		{"duplicates", []string{"func withRetries", "func keepTrying", "gave up after"}},
		{"ledger", []string{"waiver", "onerror=alert(2)"}},
	} {
		b.press(fmt.Sprint(i + 1))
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
	b.eval(`(location.hash = 'view=collisions')`)
	b.await(`location.hash.includes('a=')`, "false")
	b.clickAt(".board", 20, -20)
	b.await(`document.activeElement.id + ' ' + new URLSearchParams(location.hash).get('b')`, "diffs constructor")
}

func followsTheTheme(b browser) {
	for _, background := range []string{"rgb(245, 246, 248)", "rgb(15, 17, 22)"} {
		b.click("#theme")
		b.await(`getComputedStyle(document.body).backgroundColor`, background)
	}
}

func keepsThePlaceWhileLive(b browser, repo, lane gittest.Repo) {
	for i := range 20 {
		repo.Git("branch", fmt.Sprintf("idle-%d", i))
	}
	url, server := serve(b.t, repo)
	b.open(url)
	b.await(`window.__debug?.branches?.shown`, "constructor")
	b.click(`[data-key="summary lane idle-3"]`)
	const place = `[document.activeElement.dataset.key, $('details[open] .body').checkVisibility(), Math.abs($('details[open]').getBoundingClientRect().top - firstTop) <= 1, scrollY > 0]`
	b.await(`$('details[open] .body')?.innerText`, "Head")
	// A page scrolls by whole pixels, and a row's height is not whole.
	b.eval(`(window.firstTop = $('details[open]').getBoundingClientRect().top)`)
	before := b.eval(place)

	repo.Git("branch", "added-above")
	b.await(`__debug.branches.shown`, "added-above")
	if after := b.eval(place); after != before || !strings.HasSuffix(before, "true") {
		b.t.Errorf("the place was %s, and is %s", before, after)
	}

	b.press("/constr")
	b.await(`JSON.stringify([$('.search').value, __debug.branches.shown])`, `["constr",["constructor"]]`)
	repo.Write(".gm.yml", "wave-sise: 3\n")
	b.await(`$('#trouble').innerText`, "wave-size", "last good picture")
	repo.Write(".gm.yml", "")
	lane.Write("third", "")
	b.await(`$('#pulse').innerText + $('main').innerText`, "live", "Needs 3 files committed")
	_ = server.Process.Signal(os.Interrupt)
	if err := server.Wait(); err != nil {
		b.t.Errorf("after Ctrl-C: %v", err)
	}
	b.await(`$('#trouble').innerText`, "does not answer")
}

func TestServeIsReadOnlyAndLocal(t *testing.T) {
	t.Parallel()
	repo, _ := hostileRepo(t)
	refs := repo.Git("for-each-ref")
	url, _ := serve(t, repo)
	_, header, _ := request(t, http.MethodGet, url+"/data.json", nil)
	for _, c := range []struct {
		method, path string
		headers      []string
		status       int
		holds        string
	}{
		{"GET", "/", nil, 200, "<!doctype html>"},
		{"HEAD", "/", nil, 200, ""},
		{"GET", "/", []string{"Host", "LOCALHOST:9"}, 200, ""},
		{"GET", "/", []string{"Host", "[::1]"}, 200, ""},
		{"GET", "/data.json", nil, 200, `"name":"constructor"`},
		{"GET", "/data.json", []string{"If-None-Match", header.Get("ETag")}, 304, ""},
		{"GET", "/data.json", []string{"Host", "example.com"}, 403, "only to localhost"},
		{"GET", "/debug/lanes", []string{"Host", "127.0.0.1.example.com"}, 403, "only to localhost"},
		{"GET", "/debug", nil, 200, `"subsystems"`},
		{"GET", "/debug/nothing", nil, 404, `"error"`},
		{"GET", "/.git/config", nil, 404, ""},
		{"POST", "/", nil, 405, "read-only"},
		{"DELETE", "/data.json", nil, 405, "read-only"},
	} {
		status, header, text := request(t, c.method, url+c.path, nil, c.headers...)
		if status != c.status || !strings.Contains(text, c.holds) || !strings.Contains(header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%+v: got %d %v %.200s", c, status, header, text)
		}
		if header.Get("Content-Type") == "application/json" && !json.Valid([]byte(text)) {
			t.Errorf("%+v: not JSON: %.200s", c, text)
		}
	}
	for _, name := range inspect.Names() {
		if status, _, text := request(t, http.MethodGet, url+"/debug/"+name, nil); status != http.StatusOK || !strings.Contains(text, `"schema": 1,`) {
			t.Errorf("/debug/%s: %d %s", name, status, text)
		}
	}
	if _, _, text := request(t, http.MethodGet, url+"/debug/plan", nil); text != string(gm(t, repo, "debug", "plan", "--format", "json")) {
		t.Errorf("/debug/plan differs from the command's: %s", text)
	}
	if now := repo.Git("for-each-ref"); now != refs {
		t.Errorf("the refs were\n%s\nand are\n%s", refs, now)
	}
}
