package main

import (
	"fmt"
	"testing"
	"time"

	"gitgm/gitops/gittest"
)

// reformatted is a lane in which an agent has indented 10,000 files anew.
type reformatted struct {
	extension string
	// saving is the git command that the agent ran afterwards, if any.
	saving []string
}

var (
	uncommittedSource = reformatted{extension: "go"}
	stagedSource      = reformatted{"go", []string{"add", "-A"}}
	committedSource   = reformatted{"go", []string{"commit", "-qam", "Reformat"}}
	uncommittedText   = reformatted{extension: "txt"}
)

func (r reformatted) write(repo gittest.Repo, indent string) {
	const body = "package p%d\n\nfunc F%d(in []int) int {\n%[3]stotal := %[2]d\n%[3]sfor _, n := range in {\n%[3]s%[3]stotal += n * %[2]d\n%[3]s}\n%[3]sreturn total\n}\n"
	for i := range 10_000 {
		repo.Write(fmt.Sprintf("p%d/f%d.%s", i/100, i, r.extension), fmt.Sprintf(body, i/100, i, indent))
	}
}

func (r reformatted) build(b *testing.B) gittest.Repo {
	main := gittest.New(b)
	main.Git("config", "gc.auto", "0")
	main.Write("go.mod", "module example\n\ngo 1.22\n")
	r.write(main, "  ")
	main.Commit("Start")
	main.Git("repack", "-adq")
	lane := main.AddWorktree("lane")
	sessionEvent(b, lane, "SessionStart").run(b)
	r.write(lane, "\t")
	// Let git's own stat data settle, or each git status would read every file.
	time.Sleep(1100 * time.Millisecond)
	if r.saving != nil {
		lane.Git(r.saving...)
	}
	main.Git("status")
	return lane
}

func sessionEvent(b *testing.B, lane gittest.Repo, name string) job {
	hook := gmJob(lane, "hook", "claude")
	hook.stdin = asJSON(object{"hook_event_name": name, "session_id": b.Name(), "cwd": lane.Dir})
	return hook
}

func besideOneStatus(b *testing.B, lane gittest.Repo, work func() job) cost {
	status := job{dir: lane.Dir, args: []string{"git", "status"}}
	return cpuBeside(func() float64 { return status.cpu(b) }, func() float64 { return work().cpu(b) })
}

// edit proposes another change each time, so that no verdict is remembered.
func (r reformatted) edit(b *testing.B) cost {
	lane := r.build(b)
	edits := 0
	return besideOneStatus(b, lane, func() job {
		edits++
		return toolHook(b, lane, "", "Edit", object{"file_path": "p1/f100." + r.extension, "old_string": "return total", "new_string": fmt.Sprint("return total + ", edits)})
	})
}

func (r reformatted) stop(b *testing.B) cost {
	lane := r.build(b)
	return besideOneStatus(b, lane, func() job { return sessionEvent(b, lane, "Stop") })
}
