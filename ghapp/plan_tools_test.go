package ghapp_test

import (
	"testing"

	"gitgm/gates/ledger"
	"gitgm/prd"
)

const tasksFile = "specs/001-cart/tasks.md"

// faultyTasks has a false parallel group, and one id twice.
const faultyTasks = `## Phase 1: Cart
- [ ] T001 [P] Add the total in src/cart.txt
- [ ] T002 [P] Add the tax in src/cart.txt
- [ ] T002 Add the receipt in src/receipt.txt
`

func newSpecKitSite(t *testing.T, tasks, settings string) *site {
	return newSite(t, ".gm.yml", settings, ".specify/memory/constitution.md", "# Rules\n", tasksFile, tasks, "src/cart.txt", lines(0, ""))
}

func TestAnotherToolsPlanMakesNoNoise(t *testing.T) {
	for name, tasks := range map[string]string{"faulty": faultyTasks, "unreadable": "- [ ] T001 \xff\x00\xfe\n<<<<<<< HEAD\n"} {
		t.Run(name, func(t *testing.T) {
			s := newSpecKitSite(t, tasks, strict)
			s.deliver(s.Propose("cart", "src/cart.txt", lines(3, "1")), s.Propose("tasks", tasksFile, tasks+"- [ ] T001 Add it again\n"))
			s.want(1, "")
			s.want(2, "")
		})
	}
}

func TestAClaimOnAnotherToolsTaskWarnsThoseInItsFile(t *testing.T) {
	s := newSpecKitSite(t, faultyTasks, "profile: standard\n")
	s.deliver(s.Propose("other", "src/cart.txt", lines(3, "1")), s.Propose("total", "b", "begun\n"))
	s.want(1, "")

	task := prd.Item{ID: tasksFile + "::T001", Subject: "Add the total in src/cart.txt", OfTool: true}
	claimed, err := s.atWork("total").Record(ledger.Claim{Task: ledger.TaskOf(task)})
	if err != nil {
		t.Fatal(err)
	}
	s.deliver(s.Synced())
	s.want(1, "overlap=neutral")
	s.says(1, "overlap", "**warning** `overlap/claimed`", "T001")
	s.want(2, "")

	if _, err := s.atWork("total").Record(ledger.Release{Item: task.ID, Ends: claimed[0].ID, Holder: "total", Cause: ledger.GivenUp}); err != nil {
		t.Fatal(err)
	}
	s.deliver(s.Synced())
	s.want(1, "")
}
