//go:build linux

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"gitgm/gitops/gittest"
)

// write is one use of a command that changes something.
type write struct {
	args  []string
	input string
	// done reports whether the command's whole effect is there, as of the last audit.
	done func() bool
	// intact, if set, reports whether the user's own files are unharmed, however far the command got.
	intact func() bool
	// promisesNothing is set where exit code 0 does not say that anything was written.
	promisesNothing bool
}

func words(line string, more ...string) []string { return append(strings.Fields(line), more...) }

// writes sets the scene for each writing command. The mark is new each time.
var writes = map[string]func(v *victim, mark string) write{
	"allow": func(v *victim, mark string) write {
		// The first event of a lane also writes git's config.
		v.lane.Git("switch", "-q", "-c", mark)
		return write{args: words("allow overlap/file sum.go --why", mark), done: v.gains("waiver")}
	},
	"justify": func(v *victim, mark string) write {
		return write{args: words("justify sum.go --native none --library none --structure", mark), done: v.gains("justification")}
	},
	"scan": func(v *victim, mark string) write {
		v.lane.Write(mark+".go", summer(mark))
		return write{args: words("scan total", mark), done: v.gains("scan")}
	},
	"remember": func(v *victim, mark string) write {
		return write{args: words("remember", "Keep "+mark), done: func() bool { return strings.Contains(v.gm("recall"), mark) }}
	},
	"forget": func(v *victim, mark string) write {
		v.gm("remember", "Drop "+mark)
		return write{args: words("forget", mark), done: v.gains("forget")}
	},
	"plan add": func(v *victim, mark string) write {
		return v.planEdit(words("plan add", mark, "Add "+mark), func(plan string) bool { return strings.Contains(plan, mark) })
	},
	"plan edit": func(v *victim, mark string) write {
		return v.planEdit(words("plan edit first --subject", mark), func(plan string) bool { return strings.Contains(plan, mark) })
	},
	"plan rm": func(v *victim, mark string) write {
		v.plan(mark)
		return v.planEdit(words("plan rm", mark), func(plan string) bool { return !strings.Contains(plan, mark) })
	},
	"start": func(v *victim, mark string) write {
		v.plan(mark)
		return write{args: words("start", mark), done: v.recorded("claim", mark)}
	},
	"start --worktree": func(v *victim, mark string) write {
		v.clearAgentLanes()
		v.plan(mark)
		return write{args: words("start --worktree", mark), done: v.recorded("claim", mark)}
	},
	"release": func(v *victim, mark string) write {
		v.plan(mark)
		v.gm("start", mark)
		return write{args: words("release", mark), done: v.recorded("release", mark)}
	},
	"finish": func(v *victim, mark string) write {
		v.plan(mark)
		v.gm("start", mark)
		v.lane.Write(mark+"/work", mark)
		v.gm("checkpoint")
		return write{args: words("finish", mark), done: v.recorded("finish", mark)}
	},
	"checkpoint": func(v *victim, mark string) write {
		// The first push of a branch also writes git's config.
		if v.marks%3 == 0 {
			v.lane = v.main.AddWorktree(mark)
		}
		v.lane.Write(mark, mark)
		v.lane.Write("changed", mark)
		branch := v.lane.Git("branch", "--show-current")
		recorded := v.gains("checkpoint")
		return write{
			args:   words("checkpoint"),
			intact: func() bool { return contentOf(v.lane, mark) == mark && contentOf(v.lane, "changed") == mark },
			done: func() bool {
				return recorded() && holds(v.origin, branch, mark) && holds(v.lane, "origin/"+branch, mark) && v.lane.Git("status", "--porcelain") == ""
			},
		}
	},
	"update": func(v *victim, mark string) write {
		lane := v.main.AddWorktree(mark)
		lane.Write(mark, mark)
		lane.Git("add", mark)
		lane.Git("commit", "-qm", mark, "--no-verify")
		lane.Write("loose", mark)
		v.main.Write("base-"+mark, "base-"+mark)
		v.main.Git("add", "base-"+mark)
		v.main.Git("commit", "-qm", mark, "--no-verify", "base-"+mark)
		return write{
			args:   words("update", mark),
			intact: func() bool { return holds(lane, "HEAD", mark) && contentOf(lane, "loose") == mark },
			done: func() bool {
				return holds(lane, "HEAD", "base-"+mark) && lane.Git("status", "--porcelain") == "?? loose"
			},
		}
	},
	"drop": func(v *victim, mark string) write {
		lane := v.main.AddWorktree(mark)
		lane.Write(mark, mark)
		isSaved := func() bool {
			snapshots := strings.Fields(v.main.Git("for-each-ref", "--format=%(refname)", "refs/gm/snapshots/"+mark))
			return slices.ContainsFunc(snapshots, func(ref string) bool { return holds(v.main, ref, mark) })
		}
		return write{
			args: words("drop", mark),
			intact: func() bool {
				return isSaved() || contentOf(lane, mark) == mark && lane.Git("status", "--porcelain") == "?? "+mark
			},
			done: func() bool {
				isListed := strings.Contains(v.main.Git("worktree", "list"), "["+mark+"]")
				return isSaved() && !isListed && contentOf(lane, mark) == "" && v.main.Git("branch", "--list", mark) == ""
			},
		}
	},
	"land": func(v *victim, mark string) write {
		lane := addLane(v.main, mark)
		return write{args: words("land --test true", mark), done: func() bool {
			return holds(v.origin, "main", mark) && contentOf(v.main, mark) == mark && contentOf(lane, mark) == ""
		}}
	},
	"summary": func(v *victim, mark string) write {
		return write{args: words("summary -m", mark), done: v.gains("summary")}
	},
	"phase": func(v *victim, _ string) write {
		return write{args: words("phase", []string{"emit", "execute"}[v.marks%2]), done: v.gains("phase")}
	},
	"unknown add": func(v *victim, mark string) write {
		return write{args: words("unknown add --expect yes", mark), done: v.gains("unknown")}
	},
	"unknown witness": func(v *victim, mark string) write {
		v.gm("unknown", "add", mark, "--expect", "yes")
		return write{args: words("unknown witness", mark, "--", "echo", "yes"), done: v.gains("witness")}
	},
	"sync": func(v *victim, mark string) write {
		far := gittest.At(v.t, filepath.Join(v.temp, "far"))
		if _, err := os.Stat(far.Dir); err != nil {
			v.main.Git("clone", "-q", v.origin.Dir, far.Dir)
		}
		far.Git("gm", "allow", "overlap/file", "sum.go", "--why", "far "+mark)
		far.Git("gm", "sync")
		v.gm("allow", "overlap/file", "sum.go", "--why", "near "+mark)
		return write{args: words("sync"), done: func() bool {
			_, unsent := v.origin.Try("grep", "-q", "near "+mark, "refs/notes/gm")
			return unsent == nil && strings.Contains(fmt.Sprint(v.events), "far "+mark)
		}}
	},
	"init": func(v *victim, mark string) write {
		v.gm("uninstall")
		w := v.setUp(mark, words("init --agent claude"))
		w.done = func() bool {
			return strings.Contains(contentOf(v.lane, claudeSettings), "hook claude") && strings.Contains(contentOf(v.main, ownHook), "hook pre-commit")
		}
		return w
	},
	"uninstall": func(v *victim, mark string) write {
		w := v.setUp(mark, words("uninstall"))
		settings := contentOf(v.lane, claudeSettings)
		hook := contentOf(v.main, ownHook)
		v.gm("init", "--agent", "claude")
		w.done = func() bool {
			return contentOf(v.lane, claudeSettings) == settings && contentOf(v.main, ownHook) == hook
		}
		return w
	},
	"hook before an edit": func(v *victim, mark string) write {
		edit := object{"file_path": filepath.Join(v.lane.Dir, mark+".go"), "content": summer(mark)}
		w := v.hook(mark, object{"hook_event_name": "PreToolUse", "tool_name": "Write", "tool_input": edit})
		w.done = func() bool {
			answer, _ := v.succeed(w.input, w.args...)
			return strings.Contains(answer, "duplicate/copy")
		}
		return w
	},
	"hook at a stop": func(v *victim, mark string) write {
		v.lane.Write(".gm.yml", "commits: orchestrator\n")
		start := v.hook(mark, object{"hook_event_name": "SubagentStart", "agent_id": mark})
		v.succeed(start.input, start.args...)
		v.lane.Write(mark, mark)
		w := v.hook(mark, object{"hook_event_name": "SubagentStop", "agent_id": mark})
		w.intact = func() bool { return contentOf(v.lane, mark) == mark }
		w.done = func() bool {
			snapshots := v.main.Git("for-each-ref", "--format=%(refname)", "refs/gm/snapshots")
			_, missing := v.main.Try(words("grep -q "+mark+" "+snapshots, "--", mark)...)
			return snapshots != "" && missing == nil
		}
		return w
	},
	"status": func(v *victim, mark string) write { return v.fillCache(mark, "status") },
	"check":  func(v *victim, mark string) write { return v.fillCache(mark, "check") },
}

func (v *victim) plan(item string) {
	v.main.Write(".prd", contentOf(v.main, ".prd")+fmt.Sprintf("- {id: %s, subject: Do %[1]s, files: [%[1]s/], verify: \"true\"}\n", item))
}

func (v *victim) planEdit(args []string, shows func(plan string) bool) write {
	before := contentOf(v.main, ".prd")
	done := func() bool { return shows(v.gm("plan", "list", "--format", "json")) }
	return write{args: args, done: done, intact: func() bool { return contentOf(v.main, ".prd") == before || done() }}
}

// clearAgentLanes removes earlier worktrees as a user would, which fails for one that is half made.
func (v *victim) clearAgentLanes() {
	for _, dir := range strings.Fields(v.main.Git("for-each-ref", "--format=%(worktreepath)", "refs/heads/agent")) {
		v.main.Git("worktree", "remove", dir)
	}
}

const claudeSettings, ownHook = ".claude/settings.json", ".git/hooks/pre-commit"

// setUp gives the user a hook and settings of their own, which init and uninstall must keep.
func (v *victim) setUp(mark string, args []string) write {
	v.lane.Write(claudeSettings, `{"model": "`+mark+`"}`)
	v.main.Write(ownHook, "#!/bin/sh\necho "+mark+"\n")
	must(v.t, os.Chmod(filepath.Join(v.main.Dir, ownHook), 0o755))
	return write{args: args, intact: func() bool {
		return strings.Contains(contentOf(v.lane, claudeSettings), mark) && strings.Contains(contentOf(v.main, ownHook), mark)
	}}
}

func (v *victim) hook(session string, event object) write {
	event["session_id"], event["cwd"] = session, v.lane.Dir
	return write{args: words("hook claude"), input: asJSON(event), promisesNothing: true}
}

// fillCache gives a command a trial merge, an index and a ledger to work out afresh.
func (v *victim) fillCache(mark, command string) write {
	v.main.Write("sum.go", "// "+mark+"\n"+summer("total"))
	v.lane.Write("sum.go", summer("total")+"\nfunc "+mark+"() bool { return true }\n")
	v.gm("allow", "scope/undeclared", mark, "--why", mark)
	must(v.t, os.RemoveAll(v.gitFile("gm/cache")))
	return write{args: words(command), done: func() bool {
		return strings.Contains(sameWarmAndCold(v.t, v.lane, v.gitFile("gm/cache"), command), "overlap/file")
	}}
}

func contentOf(repo gittest.Repo, name string) string {
	content, _ := os.ReadFile(filepath.Join(repo.Dir, name))
	return string(content)
}

// holds reports whether a revision has the file whose name and content are the mark.
func holds(repo gittest.Repo, revision, mark string) bool {
	content, err := repo.Try("show", revision+":"+mark)
	return err == nil && content == mark
}

// unrecorded is how checkpoint and scan say that they did their job, but that the ledger lacks it.
var unrecorded = regexp.MustCompile(`not recorded: |not on the record: `)

// recoverFrom holds a write that met a fault to what it answered, and carries it through. It returns the next steps that this took.
func (v *victim) recoverFrom(w write, code int, output string) (steps int) {
	v.t.Helper()
	v.audit()
	if w.intact != nil && !w.intact() {
		v.t.Fatalf("git gm %q harmed the user's files:\n%s", w.args, output)
	}
	// A landing stands once it is pushed. It names the step for a checkout that could not follow.
	if strings.Contains(output, "to bring it up: git gm update main") {
		v.gm("update", "main")
		steps++
	}
	if w.done() {
		return steps
	}
	if code == 0 && !w.promisesNothing && !unrecorded.MatchString(output) {
		v.t.Fatalf("git gm %q succeeded, but its work is lost:\n%s", w.args, output)
	}
	again, more := v.succeed(w.input, w.args...)
	v.audit()
	if !w.done() {
		v.t.Fatalf("git gm %q succeeded the second time, but its work is not there:\n%s\nlocks: %v", w.args, again, v.locks())
	}
	return steps + more
}
