package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gitgm/gitops/gittest"
)

// crowdedFile is a file that many lanes change.
type crowdedFile struct {
	path string
	// version is the file as a lane has it, and as the base does for 0.
	version func(lane int) string
}

var (
	oneLine   = crowdedFile{"notes.txt", func(lane int) string { return fmt.Sprintf("Limit: %d\n%s", lane, strings.Repeat("More.\n", 100)) }}
	changelog = crowdedFile{"CHANGELOG.md", func(lane int) string {
		const start = "# Changes\n\n- Add a queue.\n- Mend the parser.\n"
		if lane == 0 {
			return start
		}
		return start + fmt.Sprintf("- flag%d option%[1]d\n", lane)
	}}
	// In ownFunction each lane changes one of 49 functions, and an agent the one before them.
	ownFunction = crowdedFile{"parts.go", func(lane int) string {
		changed := 1 + lane%49
		if lane >= firstEdit {
			changed = 0
		}
		text := "package parts\n"
		for i := range 50 {
			value := i
			if lane > 0 && i == changed {
				value = 100 + lane
			}
			text += fmt.Sprintf("\nfunc Part%d(n int) int {\n\treturn n + %d\n}\n", i, value)
		}
		return text
	}}
)

// firstEdit numbers the versions that an agent writes, apart from those of the lanes.
const firstEdit = 1000

// branches makes a repository in which each of some branches has committed its version. Prefix starts their refs.
func (f crowdedFile) branches(b *testing.B, prefix string, count int) gittest.Repo {
	repo := gittest.New(b)
	repo.Write(f.path, f.version(0))
	repo.Commit("Start")
	var stream strings.Builder
	for lane := 1; lane <= count; lane++ {
		text := f.version(lane)
		fmt.Fprintf(&stream, "commit %slane%d\ncommitter Test <test@example.com> now\ndata 0\nfrom refs/heads/main^0\n", prefix, lane)
		fmt.Fprintf(&stream, "M 644 inline %s\ndata %d\n%s\n", f.path, len(text), text)
	}
	load := exec.Command("git", "fast-import", "--quiet", "--date-format=now")
	load.Dir = repo.Dir
	load.Stdin = strings.NewReader(stream.String())
	must(b, load.Run())
	return repo
}

// editAmong measures the pre-edit hook among 500 branches, beside 50. Each edit is another.
func editAmong(f crowdedFile, prefix string) func(*testing.B) cost {
	return func(b *testing.B) cost {
		among := func(count int) func() float64 {
			repo := f.branches(b, prefix, count)
			repo.Git("switch", "-qc", "work")
			if prefix != "refs/heads/" {
				repo.Git("remote", "add", "origin", repo.Dir)
			}
			edit := firstEdit
			return func() float64 {
				edit++
				return toolHook(b, repo, "", "Write", object{"file_path": f.path, "content": f.version(edit)}).cpu(b)
			}
		}
		return cpuBeside(among(50), among(500))
	}
}

// coldStatusAmong measures a status of 40 worktrees with no cache, beside one of 4.
func coldStatusAmong(f crowdedFile, isCommitted bool) func(*testing.B) cost {
	return func(b *testing.B) cost {
		among := func(count int) func() float64 {
			repo := f.branches(b, "refs/heads/", 0)
			for lane := 1; lane <= count; lane++ {
				worktree := repo.AddWorktree(fmt.Sprint("lane", lane))
				worktree.Write(f.path, f.version(lane))
				if isCommitted {
					worktree.Commit("Work")
				}
			}
			return func() float64 {
				must(b, os.RemoveAll(filepath.Join(repo.Dir, ".git", "gm", "cache")))
				return gmJob(repo, "status").cpu(b)
			}
		}
		return cpuBeside(among(4), among(40))
	}
}
