//go:build linux

package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"gitgm/gitops/gittest"
)

var (
	lifeHistories = flag.Int("life-histories", 3, "how many histories the test of an item's life lives through")
	lifeSteps     = flag.Int("life-steps", 45, "how many steps each has at most")
)

// TestStatesFollowEvidence lives through random histories of a plan in several clones. After each step, an item
// that is shown as landed is in the base, and one that is in the base is not shown as unlanded or open. A started
// item's lane holds all that it waits for or shares a file with, and is not born in a conflict.
// Both are judged by the lines in git's trees, and by what the test itself has done.
func TestStatesFollowEvidence(t *testing.T) {
	t.Parallel()
	reached := &tallies{counts: map[string]int{}}
	t.Cleanup(func() {
		t.Log(reached.counts)
		for _, state := range []string{
			"shown pending", "shown in_progress", "shown finished", "shown landed", "shown lost", "shown landed with changes",
			"shown landed in another clone", "start on unlanded work", "start again", "start refused", "rewrite",
			"start in place", "start in place refused: behind", "revert", "plan edit", "checked: a lane holds",
		} {
			if reached.counts[state] == 0 {
				t.Errorf("no history reached %q", state)
			}
		}
	})
	for n := range *lifeHistories {
		t.Run(fmt.Sprint(n), func(t *testing.T) {
			t.Parallel()
			h := newLifeHistory(t, reached)
			for range *lifeSteps {
				h.step()
				h.wantTrueStates(oneOf(h.random, h.clones))
			}
			for _, clone := range h.clones {
				h.catchUp(clone)
				h.wantTrueStates(clone)
			}
		})
	}
}

type tallies struct {
	mu     sync.Mutex
	counts map[string]int
}

func (t *tallies) add(what string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts[what]++
}

// plannedItem has a place of its own in one file, where its work is lines that start with its id.
type plannedItem struct {
	id, file  string
	blockedBy []string
	attempts  int
	// finishes gives the number of commits of each attempt that was finished.
	finishes map[int]int
	// The rest is about its latest attempt. The worktree has no Dir while there is none.
	clone, worktree  gittest.Repo
	branch           string
	commits          int
	finished, landed bool
}

type lifeHistory struct {
	t       *testing.T
	random  *rand.Rand
	reached *tallies
	// host stands for the forge: it merges and edits the base, and never runs git gm.
	origin, host gittest.Repo
	clones       []gittest.Repo
	items        []*plannedItem
	edits        int
}

func newLifeHistory(t *testing.T, reached *tallies) *lifeHistory {
	h := &lifeHistory{t: t, random: seeded(t), reached: reached, origin: gittest.New(t, "--bare"), host: gittest.New(t)}
	var plan, places strings.Builder
	files := []string{"red.txt", "green.txt", "blue.txt", "grey.txt"}
	for n := range 8 {
		item := &plannedItem{id: fmt.Sprint("item", n), file: oneOf(h.random, files), finishes: map[int]int{}}
		for _, earlier := range h.items {
			if h.random.IntN(4) == 0 {
				item.blockedBy = append(item.blockedBy, earlier.id)
			}
		}
		h.items = append(h.items, item)
		fmt.Fprintf(&plan, "- {id: %s, subject: Do %[1]s, files: [%s], blockedBy: [%s]}\n", item.id, item.file, strings.Join(item.blockedBy, ", "))
		fmt.Fprintf(&places, "above %d\nbelow %[1]d\nafter %[1]d\n", n)
	}
	for _, file := range files {
		h.host.Write(file, "top\nhead\n"+places.String())
	}
	h.host.Write(".prd", plan.String())
	h.host.Commit("Start")
	h.host.Git("remote", "add", "origin", h.origin.Dir)
	h.host.Git("push", "-q", "-u", "origin", "main")
	h.addClone()
	return h
}

// step takes one of the steps that are possible now.
func (h *lifeHistory) step() {
	steps := []func(){h.start, h.start, h.start, h.editBase, h.editPlan, func() { h.catchUp(oneOf(h.random, h.clones)) }}
	if len(h.clones) < 3 {
		steps = append(steps, h.addClone)
	}
	for _, item := range h.items {
		on := func(step func(*plannedItem)) func() { return func() { step(item) } }
		switch {
		case item.worktree.Dir == "":
		case item.landed:
			steps = append(steps, on(h.deleteLane), on(h.deleteLane), on(h.revert))
		case item.finished:
			steps = append(steps, on(h.land), on(h.land), on(h.deleteLane))
		case item.commits == 0:
			steps = append(steps, on(h.work), on(h.work), on(h.work), on(h.work))
		default:
			steps = append(steps, on(h.work), on(h.finish), on(h.finish), on(h.finish), on(h.finish))
		}
	}
	oneOf(h.random, steps)()
}

func (h *lifeHistory) did(what string, about ...any) {
	h.t.Log(append([]any{what}, about...)...)
	h.reached.add(what)
}

func (h *lifeHistory) addClone() {
	dir := filepath.Join(h.t.TempDir(), "clone")
	h.did("clone", dir)
	h.host.Git("clone", "-q", "--no-local", h.origin.Dir, dir)
	clone := gittest.At(h.t, dir)
	clone.Git("gm", "sync", "--auto")
	h.clones = append(h.clones, clone)
}

func (h *lifeHistory) catchUp(clone gittest.Repo) {
	h.did("pull", clone.Dir)
	clone.Git("pull", "-q", "--prune", "--ff-only")
	clone.Git("gm", "sync")
}

type shownItem struct {
	ID, Status, State, Why string
	Unlanded               bool
}

func (h *lifeHistory) shown(clone gittest.Repo) []shownItem {
	var list struct{ Items []shownItem }
	must(h.t, json.Unmarshal([]byte(clone.Git("gm", "plan", "list", "--format", "json")), &list))
	return list.Items
}

func (h *lifeHistory) start() {
	clone := oneOf(h.random, h.clones)
	var open []*plannedItem
	for _, item := range h.items {
		isBusy := func(id string) bool { return !h.item(id).finished }
		if item.worktree.Dir == "" && !item.landed && !slices.ContainsFunc(item.blockedBy, isBusy) {
			open = append(open, item)
		}
	}
	if len(open) == 0 {
		open = h.items
	}
	item := oneOf(h.random, open)
	var started startedItem
	if h.random.IntN(3) == 0 {
		started = h.startInPlace(clone, item)
	}
	if !started.OK {
		started = h.tryStart(clone, item.id, "--worktree")
	}
	if started.Reason == "conflict" && !slices.ContainsFunc(h.items, (*plannedItem).mayConflict) {
		h.t.Fatalf("no work conflicts, yet: %s", started.Message)
	}
	if !started.OK {
		h.did("start refused", item.id, started.Message)
		return
	}
	h.did("start", item.id, started.Worktree, started.BuildsOn)
	if len(started.BuildsOn) > 0 {
		h.did("start on unlanded work")
	}
	if item.attempts > 0 {
		h.did("start again")
	}
	*item = plannedItem{
		id: item.id, file: item.file, blockedBy: item.blockedBy, attempts: item.attempts + 1, finishes: item.finishes,
		clone: clone, worktree: gittest.At(h.t, started.Worktree), branch: started.Lane,
	}
	h.wantGroundHeld(item)
}

// mayConflict reports whether the item's place has two versions that really conflict.
func (item *plannedItem) mayConflict() bool { return item.attempts > 1 }

type startedItem struct {
	OK                              bool
	Lane, Worktree, Reason, Message string
	BuildsOn                        []struct{ Item string } `json:"builds_on"`
}

func (h *lifeHistory) tryStart(in gittest.Repo, args ...string) startedItem {
	var started startedItem
	out, _ := in.Try(append([]string{"gm", "start", "--format", "json"}, args...)...) // a refusal exits 1
	if err := json.Unmarshal([]byte(out), &started); err != nil {
		h.t.Fatalf("start %s: %s", args, out)
	}
	return started
}

// startInPlace starts an item in a lane that was made by hand, from the base as the clone last pulled it.
func (h *lifeHistory) startInPlace(clone gittest.Repo, item *plannedItem) startedItem {
	name := fmt.Sprintf("own-%s-%d", item.id, item.attempts)
	lane := clone.AddWorktree(name)
	started := h.tryStart(lane, item.id)
	if started.OK {
		h.did("start in place")
		return started
	}
	h.did("start in place refused: " + started.Reason)
	clone.Git("worktree", "remove", lane.Dir)
	clone.Git("branch", "-qD", name)
	return started
}

func (h *lifeHistory) item(id string) *plannedItem {
	return h.items[slices.IndexFunc(h.items, func(item *plannedItem) bool { return item.id == id })]
}

// isIn reports whether a commit's files have every commit of one finished attempt at the item.
func (item *plannedItem) isIn(repo gittest.Repo, commit string) bool {
	text := strings.ReplaceAll(repo.Git("show", commit+":"+item.file), " rewritten ", " try ")
	for attempt, commits := range item.finishes {
		held := 0
		for n := range commits {
			if strings.Contains(text, fmt.Sprintf("%s try %d commit %d line 0", item.id, attempt, n+1)) {
				held++
			}
		}
		if held == commits {
			return true
		}
	}
	return false
}

func (h *lifeHistory) wantGroundHeld(item *plannedItem) {
	if changes := item.worktree.Git("status", "--porcelain"); changes != "" {
		h.t.Fatalf("%s is born in a conflict:\n%s", item.id, changes)
	}
	ground := h.waitedFor(item)
	for _, other := range h.items {
		isAwaitingReview := other.finished && !other.landed && other.worktree.Dir != ""
		isKnown := isAwaitingReview || other.isIn(item.clone, "origin/main")
		// An item that comes after this one may have been finished before this one was lost.
		if other != item && other.file == item.file && isKnown && !h.waitedFor(other)[item.id] {
			ground[other.id] = true
		}
	}
	for _, id := range slices.Sorted(maps.Keys(ground)) {
		if !h.item(id).isIn(item.worktree, "HEAD") {
			h.t.Fatalf("the lane of %s lacks the work of %s", item.id, id)
		}
		h.reached.add("checked: a lane holds")
	}
}

func (h *lifeHistory) waitedFor(item *plannedItem) map[string]bool {
	ids := map[string]bool{}
	for queue := slices.Clone(item.blockedBy); len(queue) > 0; queue = queue[1:] {
		ids[queue[0]] = true
		queue = append(queue, h.item(queue[0]).blockedBy...)
	}
	return ids
}

func (h *lifeHistory) read(in gittest.Repo, file string) string {
	content, err := os.ReadFile(filepath.Join(in.Dir, file))
	must(h.t, err)
	return string(content)
}

func (h *lifeHistory) replace(in gittest.Repo, file, old, text string) {
	in.Write(file, strings.ReplaceAll(h.read(in, file), old, text))
}

func (h *lifeHistory) work(item *plannedItem) {
	h.did("work", item.id)
	item.commits++
	var lines strings.Builder
	for n := range 4 {
		fmt.Fprintf(&lines, "%s try %d commit %d line %d\n", item.id, item.attempts, item.commits, n)
	}
	below := "below " + strings.TrimPrefix(item.id, "item")
	h.replace(item.worktree, item.file, below, lines.String()+below)
	item.worktree.Commit(fmt.Sprintf("Work on %s, part %d", item.id, item.commits))
}

func (h *lifeHistory) finish(item *plannedItem) {
	h.did("finish", item.id)
	item.worktree.Git("push", "-q", "origin", "HEAD")
	out, err := item.worktree.Try("gm", "finish")
	if err != nil && !h.waive(item, out) {
		h.t.Fatalf("finish %s: %s", item.id, out)
	}
	item.finished = true
	item.finishes[item.attempts] = item.commits
}

// waive gets past collisions with other lanes, which are for another test to judge.
func (h *lifeHistory) waive(item *plannedItem, refusal string) bool {
	for _, rule := range []string{"overlap/conflict", "overlap/claimed"} {
		if strings.Contains(refusal, rule) {
			h.did("waive", rule)
			item.worktree.Git("gm", "allow", rule, item.file, "--why", "the forge settles it")
		}
	}
	_, err := item.worktree.Try("gm", "finish")
	return err == nil
}

// land takes a branch into the base in one of the ways that a forge has. In a conflict, the base's lines stay.
func (h *lifeHistory) land(item *plannedItem) {
	h.host.Git("fetch", "-q", "--prune")
	branch := "origin/" + item.branch
	way := oneOf(h.random, []string{"merge", "fast-forward", "cherry-pick", "squash", "reviewed squash", "reviewed squash"})
	h.did(way, item.id)
	switch way {
	case "merge":
		h.host.Git("merge", "-q", "--no-edit", "--no-ff", "-Xours", branch)
	case "fast-forward":
		h.host.Git("merge", "-q", "--no-edit", "-Xours", branch)
	case "cherry-pick":
		h.host.Git("cherry-pick", "--keep-redundant-commits", "-Xours", fmt.Sprintf("%s~%d..%[1]s", branch, item.commits))
	default:
		h.host.Git("merge", "-q", "--squash", "-Xours", branch)
		if way == "reviewed squash" {
			h.replace(h.host, item.file, fmt.Sprintf("%s try %d commit 1 line 2", item.id, item.attempts), item.id+" as the review asked")
		}
		h.host.Commit("Squash")
	}
	h.host.Git("push", "-q")
	item.landed = true
}

// deleteLane cleans a landed lane up, and abandons any other.
func (h *lifeHistory) deleteLane(item *plannedItem) {
	if item.landed {
		h.did("clean up", item.id)
	} else {
		h.did("abandon", item.id)
	}
	item.clone.Git("worktree", "remove", item.worktree.Dir)
	item.clone.Git("branch", "-qD", item.branch)
	// Where the forge deletes it, the clone keeps its remote-tracking branch.
	oneOf(h.random, []gittest.Repo{item.clone, h.host}).Git("push", "-q", "origin", ":refs/heads/"+item.branch)
	if h.random.IntN(2) == 0 {
		item.clone.Git("reflog", "expire", "--expire=now", "--all")
		item.clone.Git("gc", "-q", "--prune=now")
		must(h.t, os.RemoveAll(filepath.Join(item.clone.Dir, ".git", "gm", "cache")))
	}
	item.worktree = gittest.Repo{}
}

// editBase rewrites an item's lines if the base has them. It also makes an unrelated change to that file.
func (h *lifeHistory) editBase() {
	item := oneOf(h.random, h.items)
	h.edits++
	if strings.Contains(h.read(h.host, item.file), item.id+" try") {
		h.did("rewrite", item.id)
		h.replace(h.host, item.file, item.id+" try", item.id+" rewritten")
	} else {
		h.did("unrelated edit", item.file)
	}
	h.replace(h.host, item.file, "top\n", fmt.Sprintf("top\nedit %d\n", h.edits))
	h.host.Commit("Edit the base")
	h.host.Git("push", "-q")
}

// revert takes an item's lines out of the base, unless they were rewritten. The message may not say so.
func (h *lifeHistory) revert(item *plannedItem) {
	text := h.read(h.host, item.file)
	if !strings.Contains(text, item.id+" try") || item.attempts > 1 {
		return
	}
	h.did("revert", item.id)
	isOwn := func(line string) bool { return strings.HasPrefix(line, item.id+" ") }
	h.host.Write(item.file, strings.Join(slices.DeleteFunc(strings.SplitAfter(text, "\n"), isOwn), ""))
	messages := []string{"Revert " + item.id}
	if !strings.Contains(text, item.id+" as the review asked") {
		messages = append(messages, "Stop the outage")
	}
	h.host.Commit(oneOf(h.random, messages))
	h.host.Git("push", "-q")
	item.finished = false
	item.landed = false
	h.deleteLane(item)
}

// editPlan rewords an item's subject on the base.
func (h *lifeHistory) editPlan() {
	item := oneOf(h.random, h.items)
	h.did("plan edit", item.id)
	h.replace(h.host, ".prd", "subject: Do "+item.id, "subject: Do "+item.id+" well")
	h.host.Commit("Edit the plan")
	h.host.Git("push", "-q")
}

// wantTrueStates holds what a clone shows against the files of its base.
func (h *lifeHistory) wantTrueStates(clone gittest.Repo) {
	for _, shown := range h.shown(clone) {
		item := h.item(shown.ID)
		h.reached.add("shown " + shown.State)
		isInBase := item.isIn(clone, "origin/main")
		showsLanded := shown.Status == "completed" && !shown.Unlanded
		showsMissing := shown.State == "finished" || shown.State == "lost"
		if showsLanded && !isInBase || showsMissing && isInBase && item.attempts == 1 {
			h.t.Fatalf("%s shows %+v, and that it is in the base is %t", clone.Dir, shown, isInBase)
		}
		if showsLanded && shown.Why != "" {
			h.reached.add("shown landed with changes")
		}
		if showsLanded && clone.Dir != item.clone.Dir {
			h.reached.add("shown landed in another clone")
		}
	}
}
