package ledger_test

import (
	"testing"

	"gitgm/gates/ledger"
	"gitgm/prd"
)

func TestAnItemInOtherWords(t *testing.T) {
	type item = prd.Item
	one := []string{"app.py"}
	two := []string{"app.py", "more.py"}
	other := []string{"other.py"}
	for _, c := range []struct {
		name, id      string
		was, now      item
		finish, claim bool
	}{
		{"more words", "T1", item{Subject: "Add login"}, item{Subject: "Add the login form"}, true, true},
		{"more words and other files", "T1", item{Subject: "Add login", Files: one}, item{Subject: "Add the login form", Files: other}, false, false},
		{"another verb", "T1", item{Subject: "Add the users table"}, item{Subject: "Create a table of users"}, true, true},
		{"its tests", "T1", item{Subject: "Add login"}, item{Subject: "Add tests for login"}, false, false},
		{"its opposite", "users", item{Subject: "Add the users table", Files: one}, item{Subject: "Drop the users table", Files: one}, false, true},
		{"half the words, under a number", "T1", item{Subject: "Add the login form", Files: one}, item{Subject: "Add the signup form", Files: one}, false, true},
		{"half the words, under a name", "login", item{Subject: "Add the login form", Files: one}, item{Subject: "Add the login page", Files: two}, true, true},
		{"other work in the one file", "next", item{Subject: "Add login", Files: one, Verify: "pytest"}, item{Subject: "Add billing", Files: one, Verify: "pytest"}, false, true},
		{"other words, the same acceptance", "T1", item{Subject: "Add login", Acceptance: one}, item{Subject: "Let people in", Acceptance: one}, true, true},
		{"other words alone", "T1", item{Subject: "Add login"}, item{Subject: "Add billing"}, false, false},
		{"other words and files", "a", item{Subject: "Add login", Files: one}, item{Subject: "Add billing", Files: other}, false, false},
		{"other words and a lane's file", "a", item{Subject: "Add login", Files: one}, item{Subject: "Let people in", Files: two}, false, true},
		{"the plan says so", "T1", item{Subject: "Add login"}, item{Subject: "Drop guests", Formerly: []string{"add  Login"}}, true, true},
	} {
		c.was.ID = c.id
		c.now.ID = c.id
		was := ledger.TaskOf(c.was)
		now := ledger.TaskOf(c.now)
		if was.Is(now) != c.finish || was.IsStillAtWork(now) != c.claim {
			t.Errorf("%s: the finish stays: %v, and the claim: %v", c.name, was.Is(now), was.IsStillAtWork(now))
		}
	}
}

// The marks are those that the first release wrote for this item.
func TestAnEventWithNoLikenessGoesByItsMarks(t *testing.T) {
	stored := ledger.Task{Item: "users", Subject: "6f69330768a3", Files: "fbbc88388fa6"}
	item := prd.Item{ID: "users", Subject: "Add the users table", Files: []string{"db/", "a"}}
	if !stored.Is(ledger.TaskOf(item)) {
		t.Error("the item is not known by its stored marks")
	}
	item.Subject = "Create the users table"
	if reworded := ledger.TaskOf(item); stored.Is(reworded) || !stored.IsStillAtWork(reworded) {
		t.Error("under other words only the claim is to stay, by its files")
	}
}
