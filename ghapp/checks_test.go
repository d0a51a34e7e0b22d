package ghapp_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/ghapp/ghapptest"
	"gitgm/prd"
)

const (
	strict = "profile: strict\n"
	stub   = "package pay\n\nfunc Refund(id string) error {\n\tpanic(\"not implemented\")\n}\n"
)

func TestTheEarlierPullRequestStaysGreen(t *testing.T) {
	s := newSite(t)
	// The later pull request has the older commit.
	s.CommitOn("late", "main", "a", lines(3, "late"))
	s.deliver(s.Propose("early", "a", lines(3, "early")), s.Propose("apart", "b", lines(1, "apart")))
	s.deliver(s.Open(ghapptest.Pull{Branch: "late"}))
	s.want(1, "")
	s.want(3, "overlap=neutral")
	s.says(1, "overlap", "[#3]("+s.github.URL+"/team/shop/pull/3)", "1. **this pull request**")
	s.says(3, "overlap", "1. [#1](", "2. **this pull request**, which needs to resolve a conflict", "git merge origin/early")
	if got := s.check(3, "overlap").Output.Annotations; len(got) != 1 || got[0].Path != "a" || got[0].Line != 3 || got[0].Level != "warning" {
		t.Errorf("annotations: %+v", got)
	}

	// A force-push ends the conflict, and the other pull request hears of it.
	s.CommitOn("late", "main", "c", "new\n")
	if writes := s.deliver(s.Push(3, "")); writes != 5 {
		t.Errorf("%d writes for four new checks and one that changed", writes)
	}
	s.want(3, "")
	s.says(1, "overlap", "!#3")
	if got := s.check(1, "overlap").Output.Annotations; len(got) != 0 {
		t.Errorf("the old annotation stays: %+v", got)
	}
}

func TestANewcomerToAFileRewritesNoOtherCheck(t *testing.T) {
	s := newSite(t)
	s.deliver(s.Propose("one", "a", lines(1, "1")))
	if writes := s.deliver(s.Propose("two", "a", lines(9, "2"))); writes != 4 {
		t.Errorf("%d writes", writes)
	}
	s.want(2, "overlap=neutral")
	s.deliver(s.Push(1, s.CommitOn("one", "main", "b", "1\n")))
	s.want(2, "")
	s.deliver(s.Push(1, s.CommitOn("one", "", "a", lines(1, "1"))))
	s.want(2, "overlap=neutral")
}

func TestASharedFileIsOneFindingWithTheEarlierPullRequests(t *testing.T) {
	s := newSite(t)
	s.deliver(s.Propose("one", "a", lines(1, "1")), s.Propose("two", "a", lines(3, "2")), s.Propose("three", "a", lines(5, "3")))
	if writes := s.deliver(s.Propose("four", "a", lines(9, "4"))); writes != 4 {
		t.Errorf("%d writes for the newcomer's four checks", writes)
	}
	s.says(3, "overlap", "1 warning.", "change this file too", "see [#1](", "see [#2](", "!#4")
	if got := s.check(4, "overlap").Output.Annotations; len(got) != 1 {
		t.Errorf("annotations: %+v", got)
	}
}

func TestClosingAndMergingCheckTheOthersAgain(t *testing.T) {
	s := newSite(t, ".gm.yml", strict)
	s.deliver(s.Propose("one", "a", lines(3, "1")), s.Propose("two", "a", lines(3, "2")), s.Propose("three", "a", lines(3, "3")))
	s.want(1, "")
	s.want(2, "overlap=failure")
	s.deliver(s.Close(1))
	s.want(2, "")
	s.want(3, "overlap=failure")
	s.Git("branch", "-f", "main", "two")
	s.deliver(s.Close(2))
	s.want(3, "overlap=neutral")
	s.says(3, "overlap", "overlap/base", "git merge origin/main")
}

func TestSettingsComeFromTheBase(t *testing.T) {
	s := newSite(t, ".gm.yml", strict+"ignore-lanes: [backup]\n")
	lax := "rules:\n  overlap/conflict: off\nignore: [a]\n"
	s.deliver(s.Propose("one", "a", lines(3, "1")), s.Propose("backup/two", "a", lines(3, "2"), ".gm.yml", lax, ".gitattributes", "a linguist-generated\n"))
	s.want(2, "overlap=failure")

	// Nor does it help to offer the same commit to a lax branch.
	s.CommitOn("lax", "main", ".gm.yml", lax)
	s.deliver(s.Open(ghapptest.Pull{Branch: "backup/two", Base: "lax"}))
	s.want(2, "overlap=failure")

	before := s.Git("rev-parse", "main")
	s.CommitOn("main", "", ".gm.yml", "profile: standard\nshared: [.gm.yml]\n")
	s.deliver(s.Moved("main", before))
	s.want(2, "overlap=neutral")
}

func TestBadSettingsCannotMergeAndCanBeRepaired(t *testing.T) {
	s := newSite(t)
	s.deliver(s.Propose("typo", ".gm.yml", "profil: strict\n"), s.Propose("work", "a", "x\n"))
	s.want(1, "plan=failure")
	s.says(1, "plan", "profile")
	s.Git("branch", "-f", "main", "typo")
	s.deliver(s.Close(1), s.Propose("repair", ".gm.yml", strict), s.Propose("sly", ".gm.yml", strict, "b", "x\n"))
	const failed = "overlap=failure duplicate=failure plan=failure completion=failure"
	s.want(2, failed)
	s.want(3, strings.ReplaceAll(failed, "failure", "neutral"))
	s.want(4, failed)
}

func TestStacksAndOtherBasesAreNoRivals(t *testing.T) {
	s := newSite(t, ".gm.yml", strict)
	s.Git("branch", "release", "main")
	lower := s.Propose("lower", "a", lines(3, "lower"), ".gm.yml", "rules:\n  overlap/conflict: off\n")
	s.CommitOn("upper", "lower", "a", lines(3, "upper"), "b", lines(1, "upper"))
	s.CommitOn("backport", "release", "a", lines(3, "backport"))
	s.deliver(lower, s.Propose("other", "b", lines(9, "other")),
		s.Open(ghapptest.Pull{Branch: "upper", Base: "lower"}), s.Open(ghapptest.Pull{Branch: "backport", Base: "release"}))
	s.want(1, "")
	s.want(4, "")
	// The upper one is held to the trunk's settings, and not to those of the branch below it.
	s.want(3, "overlap=failure")
	s.says(3, "overlap", "!at `a", "overlap/file", "1. [#1](")

	s.CommitOn("lower", "", "a", lines(3, "rewritten"))
	s.deliver(s.Push(1, ""))
	s.says(3, "overlap", "overlap/base", "git merge origin/lower")
}

func TestDuplicatesStubsAndCheckpoints(t *testing.T) {
	s := newSite(t)
	s.deliver(s.Propose("cart", "cart/sum.go", function("cart", "Sum")), s.Propose("order", "order/total.go", function("order", "Total")))
	s.want(1, "")
	s.want(2, "duplicate=failure")
	s.says(2, "duplicate", "[#1](", "git merge origin/cart")

	s.CommitOn("draft", "main", "pay/pay.go", stub)
	s.Git("commit", "-q", "--amend", "-m", "Save\n\nGm-Checkpoint: true")
	s.deliver(s.Open(ghapptest.Pull{Branch: "draft", Draft: true}))
	s.want(3, "completion=neutral")
	ready := s.Pull(3)
	ready.Draft = false
	s.deliver(s.Edit(ready))
	s.want(3, "completion=failure")
	s.says(3, "completion", "verify/stub", "completion/checkpoint")

	// A pull request that holds another's commits answers for them, unless it is stacked on it.
	s.CommitOn("carrier", "draft", "note", "harmless\n")
	s.deliver(s.Open(ghapptest.Pull{Branch: "carrier"}))
	s.want(4, "completion=failure")
	stacked := s.Pull(4)
	stacked.Base = "draft"
	s.deliver(s.Edit(stacked))
	s.want(4, "")

	s.CommitOn("hasty", "main", ".planning/SUMMARY.md", "Done.\n")
	s.CommitOn("hasty", "", "work.txt", "later\n")
	s.deliver(s.Open(ghapptest.Pull{Branch: "hasty"}))
	s.says(5, "completion", "completion/summary-order")
}

func TestALaterTwinExcusesNoCopyOfTheBase(t *testing.T) {
	s := newSite(t, "cart/sum.go", function("cart", "Sum"))
	s.deliver(s.Propose("order", "order/total.go", function("order", "Total")), s.Propose("bill", "bill/due.go", function("bill", "Due")))
	s.want(1, "duplicate=failure")
	s.says(1, "duplicate", "call cart.Sum")
}

func TestOneWaiverCoversAPortedLayer(t *testing.T) {
	var originals, ports []string
	for _, name := range []string{"Sum", "Total", "Due"} {
		originals = append(originals, "server/"+name+".go", function("server", name))
		ports = append(ports, "embedded/"+name+".go", function("embedded", name))
	}
	s := newSite(t, originals...)
	s.deliver(s.Propose("port", ports...))
	s.want(1, "duplicate=failure")
	s.says(1, "duplicate", "3 functions in embedded/", "allow duplicate/copy embedded/ --from server/")

	_, err := s.atWork("port").Allow(gates.AllowRequest{Rule: "duplicate/copy", Path: "embedded/", From: "server/", Why: "the server goes"})
	if err != nil {
		t.Fatal(err)
	}
	s.deliver(s.Synced())
	s.want(1, "")
}

func TestAClaimGoesFirstAndThePlanComesFromTheBase(t *testing.T) {
	plan := func(files string) string {
		return `[{"id": "login", "subject": "Log in", "files": [` + files + `], "verify": "touch ran"}]`
	}
	s := newSite(t, ".prd", plan(`"a"`))
	s.deliver(s.Propose("early", "a", lines(3, "early")))
	s.CommitOn("login", "main", "a", lines(3, "login"), "b", "undeclared\n", ".prd", plan(`"a", "b"`))
	claim := ledger.Claim{Task: ledger.TaskOf(prd.Item{ID: "login", Subject: "Log in"})}
	if _, err := s.atWork("login").Record(claim); err != nil {
		t.Fatal(err)
	}
	s.deliver(s.Open(ghapptest.Pull{Branch: "login"}))
	s.want(1, "overlap=failure")
	s.says(1, "overlap", "**error** `overlap/conflict`", "1. [#2](")
	s.want(2, "plan=neutral")
	s.says(2, "plan", "`scope/undeclared` at `b`")
}

func TestWaiversAreListedAndAForkInheritsNone(t *testing.T) {
	s := newSite(t)
	s.deliver(s.Propose("one", "a", lines(3, "1")), s.Propose("two", "a", lines(3, "2")))
	s.waive("two", "overlap/conflict", "a", "agreed with @team")
	s.deliver(s.Synced())
	s.want(2, "")
	s.says(2, "overlap", "waived: agreed with `@team`")

	s.deliver(s.Close(2), s.Open(ghapptest.Pull{Branch: "two", Fork: true, Head: s.CommitOn("theirs", "two", "c", "more\n")}))
	s.want(3, "overlap=neutral")
	s.says(3, "overlap", "git fetch origin pull/3/head:pull/3 && git switch pull/3")
	s.Git("fetch", "-q", ".", "pull/3/head:pull/3")
	s.Git("switch", "-q", "pull/3")
	s.Git("branch", "-D", "theirs") // a maintainer has no copy of the fork's branch
	s.waive("pull/3", "overlap/conflict", "a", "a maintainer's word")
	s.deliver(s.Installed())
	s.want(3, "")
}

func TestInStrictAWaiverWaitsForAWriter(t *testing.T) {
	s := newSite(t, ".gm.yml", strict)
	first := s.Propose("one", "a", lines(3, "1"), "b", lines(3, "1"))
	second := s.Propose("two", "a", lines(3, "2"))
	s.waive("two", "overlap/conflict", "a", "the first reason")
	s.deliver(first, second)
	s.want(2, "overlap=failure")
	s.says(2, "overlap", "does not count yet: the first reason")
	shown := s.check(2, "overlap")
	s.deliver(s.Press(shown, "passer-by"), s.Press(shown, ghapptest.Writer+"[bot]"))
	s.want(2, "overlap=failure")
	s.deliver(s.Press(shown, ghapptest.Writer))
	s.want(2, "")
	s.says(2, "overlap", "allowed by `writer`: the first reason")
	if len(s.check(2, "overlap").Actions) > 0 {
		t.Error("the button stays")
	}

	// What was allowed holds after a push; a new waiver needs a new press.
	s.CommitOn("two", "", "b", lines(3, "2"))
	s.waive("two", "overlap/conflict", "b", "the second reason")
	s.deliver(s.Push(2, ""))
	s.deliver(s.Press(shown, ghapptest.Writer))
	s.want(2, "overlap=failure")
	s.says(2, "overlap", "allowed by `writer`: the first reason", "does not count yet: the second reason")
}

func TestForksAndMergeGroupsGetTheirChecks(t *testing.T) {
	s := newSite(t, ".gm.yml", strict+"rules: {scan/missing: off, minimal/unjustified: off}\n")
	opened := s.Propose("one", "bill/bill.go", strings.NewReplacer("pay", "bill", "Refund", "Charge").Replace(stub))
	s.waive("one", "verify/stub", "bill/bill.go", "it follows next week")
	s.deliver(opened)
	s.deliver(s.Press(s.check(1, "completion"), ghapptest.Writer))
	s.Open(ghapptest.Pull{Branch: "main", Fork: true, Head: s.CommitOn("theirs", "main", "pay.go", stub)})
	s.deliver(s.Suite("requested", s.Pull(2).Head))
	s.want(2, "completion=failure")

	head, queued := s.Enqueue(2)
	s.deliver(queued)
	s.wantOn(head, "completion=failure")
	// The event may come before git shows the group's branch.
	head, queued = s.Enqueue(1)
	s.Git("branch", "-m", "elsewhere")
	s.deliver(queued)
	s.wantOn(head, "")
	s.want(1, "")
	if writes := s.deliver(queued); writes != 0 {
		t.Errorf("%d writes", writes)
	}
}

func TestNamesStayText(t *testing.T) {
	s := newSite(t)
	const path, title = "<img src=x>`[a](b).md", "``` @all <script> [x](y)\n# Approved"
	s.deliver(s.Open(ghapptest.Pull{Branch: "$(id)`<b>`", Title: title, Head: s.CommitOn("$(id)`<b>`", "main", path, "1\n")}), s.Propose("two", path, "2\n"))
	s.says(2, "overlap", "```` ``` @all <script> [x](y)\\n# Approved ````", "`` "+path+":1 ``", "git merge 'origin/$(id)`<b>`' ``", "!\n# Approved")
}

func TestLargeOutputsFitAndAreNotRepeated(t *testing.T) {
	s := newSite(t)
	many := func(text string) (files []string) {
		for i := range 1010 {
			files = append(files, fmt.Sprintf("dir%d/%s-%c", i%26, strings.Repeat("長", 70), '一'+i), text)
		}
		return files
	}
	patches := 0
	s.github.Fail(func(route string) *ghapptest.Fault {
		if strings.HasPrefix(route, "PATCH") {
			patches++
			if patches%9 == 0 {
				return &ghapptest.Fault{Status: 502, Late: patches%2 == 0}
			}
		}
		return nil
	})
	s.deliver(s.Propose("one", many("1\n")...), s.Propose("two", many("2\n")...))
	run := s.check(2, "overlap")
	paths := map[string]bool{}
	for _, annotation := range run.Output.Annotations {
		paths[annotation.Path] = true
	}
	if len(run.Output.Annotations) != 1000 || len(paths) != 1000 || len(s.Runs(run.Head)) != 4 || !utf8.ValidString(run.Output.Summary) {
		t.Errorf("%d annotations on %d paths, in %d runs", len(run.Output.Annotations), len(paths), len(s.Runs(run.Head)))
	}
	s.says(2, "overlap", "findings of 1010 left out", "first 1000 of 1010", "Order to merge in")
}

func TestTheLastOfThousandsOfFilesIsCompared(t *testing.T) {
	s := newSite(t)
	files := []string{"z", "1\n"}
	for i := range 3000 {
		files = append(files, fmt.Sprint("many/f", i), "")
	}
	s.deliver(s.Propose("small", "z", "2\n"), s.Propose("large", files...))
	s.want(2, "overlap=neutral")
}
