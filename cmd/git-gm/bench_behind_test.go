package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// fallBehind puts the base 1,000 commits ahead of every lane, until the benchmark ends.
// Each commit adds a function to three files, among them the one that the first lane edits.
func fallBehind(b *testing.B, tree goTree) {
	const commits, filesEach = 1000, 3
	files := strings.Fields(tree.main.Git("ls-files", "*.go", ":!*/testdata/*", ":!"+editedFile))
	var stream strings.Builder
	for i := range commits {
		fmt.Fprintf(&stream, "commit refs/remotes/origin/main\ncommitter Test <test@example.com> %d +0000\ndata 5\nWork\n", 1700000000+i)
		if i == 0 {
			stream.WriteString("from refs/heads/main^0\n")
		}
		for j := range filesEach {
			name := files[(i*filesEach+j)*len(files)/(commits*filesEach)]
			if i+j == 0 {
				name = editedFile
			}
			content, err := os.ReadFile(filepath.Join(tree.main.Dir, name))
			must(b, err)
			content = fmt.Appendf(content, "\nfunc gained%d_%d(n int) int { return n + %[1]d }\n", i, j)
			fmt.Fprintf(&stream, "M 100644 inline %s\ndata %d\n%s\n", name, len(content), content)
		}
	}
	if out, err := tree.main.Feed(stream.String(), "fast-import", "--quiet"); err != nil {
		b.Fatal(out, err)
	}
	tree.main.Git("remote", "add", "origin", tree.main.Dir)
	tree.main.Git("remote", "set-head", "origin", "main")
	b.Cleanup(func() { tree.main.Git("remote", "remove", "origin") })
}

// stagedBehind stages other code each time, so that no verdict on the merge is remembered.
func stagedBehind(b *testing.B, tree goTree) cost {
	fallBehind(b, tree)
	defer forgetEvents(tree)
	lane := tree.lanes[0]
	file := filepath.Join(lane.Dir, editedFile)
	content, err := os.ReadFile(file)
	must(b, err)
	staged := lane.Git("rev-parse", ":"+editedFile)
	defer lane.Git("update-index", "--cacheinfo", "100644,"+staged+","+editedFile)
	defer lane.Write(editedFile, string(content))

	stage := func() {
		lane.Write(editedFile, strings.Replace(string(content), changedLine, changedLine+newCall(), 1))
		lane.Git("add", editedFile)
	}
	return gmJob(lane, "check", "--staged").afterEach(b, stage, tree.statusEverywhere)
}

func editBehind(b *testing.B, tree goTree) cost {
	fallBehind(b, tree)
	lane := tree.lanes[0]
	transcript := transcriptOf(b, 1<<20)
	next := func() job { return editHook(b, lane, transcript, changedLine, changedLine+newCall()) }
	c := besideFloor(b, func() { lane.Git("status") }, func() { next().run(b) })
	_, c.mb = next().once(b)
	return c
}

// newCall is a line that no earlier run has judged.
func newCall() string { return fmt.Sprintf("\n\tb.Discard(%d)", time.Now().UnixNano()) }
