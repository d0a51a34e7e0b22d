package main

import (
	"fmt"
	"testing"
)

// scaleRow sets the CPU time of some work beside that of a floor, such as the same work at a tenth of the size.
type scaleRow struct {
	name, work, floor string
	target            float64
	measure           func(*testing.B) cost
}

var scaleRows = []scaleRow{
	// Plans and functions.
	{"plan-waves", "`check --staged` of an edit to a plan of 5,000 items in waves", "one of 500", 12, planShape(statedWaves).commitOfPlan},
	{"plan-phases", "The same, in ten phases", "the same", 12, planShape(tenPhases).commitOfPlan},
	{"plan-status", "`status`, with a plan of 5,000 items in waves", "the same", 12, planShape(statedWaves).running("status")},
	{"plan-schedule", "`plan waves`, for 5,000 items that share two files", "the same", 12, planShape(twoSharedFiles).running("plan", "waves")},
	{"second-status", "A second `status` of a lane that adds 1,000 functions", "the first", 0.15, secondStatus},

	// Branches and worktrees.
	{"edit-conflicts", "Pre-edit, with 500 branches that conflict with the edit", "50 branches", 3, editAmong(oneLine, "refs/heads/")},
	{"edit-apart", "Pre-edit, with 500 remote branches elsewhere in the source file", "50 branches", 3, editAmong(ownFunction, "refs/remotes/origin/")},
	{"status-conflicts", "A cold `status` of 40 worktrees that have committed to one line", "4 worktrees", 12, coldStatusAmong(oneLine, true)},
	{"status-changelog", "The same, with an uncommitted line of the changelog in each", "4 worktrees", 12, coldStatusAmong(changelog, false)},
	{"status-apart", "The same, with a commit to another function of one file in each", "4 worktrees", 12, coldStatusAmong(ownFunction, true)},

	// Large changes.
	{"reformatted-edit", "Pre-edit hook, in a lane that reformatted 10,000 source files", "one `git status` there", 2, uncommittedSource.edit},
	{"reformatted-staged-edit", "The same, staged", "the same", 2, stagedSource.edit},
	{"reformatted-committed-edit", "The same, committed", "the same", 2, committedSource.edit},
	{"reformatted-text-edit", "The same, with uncommitted text files", "the same", 2, uncommittedText.edit},
	{"reformatted-stop", "Stop hook, in a lane that reformatted 10,000 source files", "the same", 2, uncommittedSource.stop},
	{"reformatted-staged-stop", "The same, staged", "the same", 2, stagedSource.stop},
	{"reformatted-committed-stop", "The same, committed", "the same", 2, committedSource.stop},
	{"reformatted-text-stop", "The same, with uncommitted text files", "the same", 2, uncommittedText.stop},
}

// BenchmarkScale measures the work that could stall a hook as a project grows. One row: -bench Scale/NAME
func BenchmarkScale(b *testing.B) {
	table := [][]string{{"Work", "Beside", "Target", "Measured"}}
	for _, row := range scaleRows {
		b.Run(row.name, func(b *testing.B) {
			measured := row.measure(b)
			table = append(table, []string{row.work, row.floor, fmt.Sprintf("%.2g ×", row.target), measured.String()})
			// With no loop, the benchmark would be run a second time, and add its row again.
			for b.Loop() {
				measured.reported(b)
			}
		})
	}
	writeTable(b, "scale", table)
}

// cpuBeside runs a floor and the work in turns, and reports the medians of the CPU time that each returns.
// The first turn is not counted, as it fills the caches. For a cold run, have the function empty them.
func cpuBeside(floor, work func() float64) cost {
	const turns = 7
	floor()
	work()
	var floors, works []float64
	for range turns {
		floors = append(floors, floor())
		works = append(works, work())
	}
	return cost{ms: median(works), floorMS: median(floors)}
}
