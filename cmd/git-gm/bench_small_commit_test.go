package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// smallCommit is one change that adds no function and removes no name.
type smallCommit struct {
	file string
	// change gives other content each time, so that no verdict is remembered.
	change func(content string) string
}

var (
	textCommit = smallCommit{"README.vendor", func(content string) string { return content + newCall() }}
	bodyCommit = smallCommit{editedFile, func(content string) string { return strings.Replace(content, changedLine, changedLine+newCall(), 1) }}
)

func (c smallCommit) checked(b *testing.B, tree goTree) cost {
	return c.measure(b, tree, gmJob(tree.lanes[0], "check", "--staged"))
}

// hooked runs the installed hook, as git does.
func (c smallCommit) hooked(b *testing.B, tree goTree) cost {
	gmJob(tree.main, "init").run(b)
	defer gmJob(tree.main, "uninstall").run(b)
	return c.measure(b, tree, job{dir: tree.lanes[0].Dir, args: []string{"git", "hook", "run", "pre-commit"}})
}

// measure stages the change alone, in an index of its own as "git commit FILE" does.
func (c smallCommit) measure(b *testing.B, tree goTree, check job) cost {
	lane := tree.lanes[0]
	index := "GIT_INDEX_FILE=" + filepath.Join(b.TempDir(), "index")
	withIndex := func(args ...string) job { return job{dir: lane.Dir, args: append([]string{"env", index}, args...)} }
	withIndex("git", "read-tree", "HEAD").run(b)
	content := lane.Git("show", "HEAD:"+c.file) + "\n"
	draft := filepath.Join(b.TempDir(), "draft")
	stage := func() {
		must(b, os.WriteFile(draft, []byte(c.change(content)), 0o666))
		withIndex("git", "update-index", "--cacheinfo", fmt.Sprintf("100644,%s,%s", lane.Git("hash-object", "-w", draft), c.file)).run(b)
	}
	return withIndex(check.args...).afterEach(b, stage, tree.statusEverywhere)
}
