//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"gitgm/gitops/gittest"
)

// openLive opens a served page, and has its timers run five times as fast.
func openLive(b browser, url string) {
	b.open(url)
	b.eval(`((wait) => (window.setTimeout = (then, time) => wait(then, time / 5)))(window.setTimeout.bind(window))`)
}

func keepsThePlaceWhileLive(b browser, repo, lane gittest.Repo) {
	for i := range 20 {
		repo.Git("branch", fmt.Sprintf("idle-%d", i))
	}
	url, server := serve(b.t, repo)
	openLive(b, url+"#view=branches")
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
	b.await(`$('#pulse').className + $('main').innerText`, "ready", "Needs to commit 3 files")
	_ = server.Process.Signal(os.Interrupt)
	if err := server.Wait(); err != nil {
		b.t.Errorf("after Ctrl-C: %v", err)
	}
	b.await(`$('#trouble').innerText`, "does not answer")
}

// gitThatHangs returns a PATH on which git hangs for as long as a file exists.
func gitThatHangs(b browser) (path, file string) {
	dir := b.t.TempDir()
	file = filepath.Join(dir, "hang")
	script := fmt.Sprintf("#!/bin/sh\nwhile [ -e '%s' ]; do sleep 0.1; done\nexec '%s' \"$@\"\n", file, gittest.Need(b.t, "git"))
	if err := os.WriteFile(filepath.Join(dir, "git"), []byte(script), 0o700); err != nil {
		b.t.Fatal(err)
	}
	return "PATH=" + dir + string(filepath.ListSeparator) + os.Getenv("PATH"), file
}

func holdsWhatIsBeingRead(b browser) {
	repo := gittest.New(b.t)
	repo.Write("a", numbered(nil))
	repo.Write("b", "b\n")
	repo.Commit("Start")
	lanes := map[string]gittest.Repo{}
	for _, name := range []string{"one", "two", "three"} {
		lanes[name] = repo.AddWorktree(name)
	}
	lanes["one"].Write("a", numbered(everyTenth("one")))
	lanes["two"].Write("a", numbered(everyTenth("two")))
	path, hang := gitThatHangs(b)
	url, server := serve(b.t, repo, path)

	// The gravest pair is open without being asked for.
	openLive(b, url+"#view=collisions")
	b.await(`$('#diffs')?.innerText`, "one × two", "line 10 two")
	b.eval(`[window.code = $$('.code')[1], code.focus(), code.scrollTop = 150, scrollTo(0, 250), getSelection().selectAllChildren(code.querySelector('.added .text')),
		window.firstTop = code.getBoundingClientRect().top]`)
	isKept := func() {
		b.t.Helper()
		const place = `[code.isConnected, document.activeElement === code, code.scrollTop, getSelection(), Math.abs(code.getBoundingClientRect().top - firstTop) <= 1, scrollY > 0]`
		if got := b.eval(place); got != "true,true,150,line 10 two,true,true" {
			b.t.Errorf("the place is %s", got)
		}
	}

	// Another conflict adds a row to the matrix above.
	lanes["one"].Write("b", "one\n")
	lanes["three"].Write("b", "three\n")
	b.await(`$('.pairs').innerText`, "three")
	isKept()
	if news := b.eval(`$('.news').innerText`); news != "" {
		b.t.Errorf("a change to another pair gave %q", news)
	}
	lanes["two"].Write("a", numbered(everyTenth("anew")))
	b.await(`JSON.stringify(__debug.page.picture.listings)`, "line 70 anew")
	b.await(`$('.news').innerText`, "changed since you opened it")
	isKept()
	b.await(`(({ top, bottom }) => top > 0 && bottom <= innerHeight + 1)($('.news').getBoundingClientRect())`, "true")
	b.click(".news button")
	b.await(`$('#diffs').innerText`, "line 10 anew")

	lanes["two"].Write("a", numbered(nil))
	b.await(`$('#diffs').innerText`, "Resolved", "one × two", "line 10 anew")
	b.press("0")
	b.await(`__debug.now?.problems`, "three")
	lanes["three"].Write("b", "b\n")
	b.await(`$('#problems').innerText`, "Nothing needs a person", "No longer: one and three conflict in b")

	// The lane that came first is still at work, so the other would land before it.
	lanes["one"].Commit("Come first")
	lanes["one"].Write("more", "more\n")
	lanes["three"].Write("b", "three\n")
	lanes["three"].Commit("Come second")
	b.await(`$('.order')?.innerText`, "three", "leaves a conflict to one, which came first")

	isLiveOnlyWhileItIs(b, server.Process, hang)
}

func isLiveOnlyWhileItIs(b browser, server *os.Process, hang string) {
	const pulse = `'[' + $('#pulse').innerText + '] ' + ($('#trouble').hidden ? 'no trouble' : $('#trouble').innerText)`
	must := func(err error) {
		if err != nil {
			b.t.Fatal(err)
		}
	}
	// A stopped server's port still accepts connections.
	must(server.Signal(syscall.SIGSTOP))
	b.await(pulse, "[retrying, as of", "does not answer")
	must(server.Signal(syscall.SIGCONT))
	b.await(pulse, "[live] no trouble")

	must(os.WriteFile(hang, nil, 0o600))
	b.await(pulse, "[waiting, as of", "still reading")
	must(os.Remove(hang))
	b.await(pulse, "[live] no trouble")
}
