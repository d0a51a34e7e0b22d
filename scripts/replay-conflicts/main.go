// Command replay-conflicts scores the resolver on merges that git cannot make by itself,
// against the merge commits that a project made. The repository is only read.
package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"slices"
	"strings"

	"gitgm/gates/resolve"
	"gitgm/gitops"
	"gitgm/gitops/merge"
)

const usage = "usage: go run ./scripts/replay-conflicts REPOSITORY MERGE..."

type verdict string

const (
	clean   verdict = "clean"   // git needs no help
	left    verdict = "left"    // a conflict remains
	agrees  verdict = "agrees"  // resolved, with the project's lines
	differs verdict = "differs" // resolved, with other lines
	failed  verdict = "failed"  // it cannot be tried, as when the parents share no history
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 3 {
		log.Fatal(usage)
	}
	repo, err := gitops.Open(context.Background(), gitops.OpenOptions{Dir: os.Args[1]})
	if err != nil {
		log.Fatal(err)
	}
	defer repo.Close()
	counts := map[verdict]int{}
	for _, commit := range os.Args[2:] {
		result, err := judge(repo, commit)
		if err != nil {
			log.Printf("%s: %v", commit, err)
		}
		counts[result]++
		fmt.Println(result, commit)
	}
	resolved := counts[agrees] + counts[differs]
	fmt.Printf("of %d conflicted merges, %d are resolved, and %d of those agree\n", resolved+counts[left], resolved, counts[agrees])
}

// judge makes a merge again, with its second parent as the lane and its first as the base.
func judge(repo *gitops.Repo, commit string) (verdict, error) {
	var ids []gitops.OID
	for _, suffix := range []string{"", "^1", "^2"} {
		id, err := repo.ResolveCommit(commit + suffix)
		if err != nil {
			return failed, err
		}
		ids = append(ids, id)
	}
	answer, base, lane := ids[0], ids[1], ids[2]
	result, err := merge.Merge(repo, merge.Request{Ours: lane, Theirs: base, Resolvers: resolve.Additions.List})
	switch {
	case err != nil:
		return failed, err
	case !result.Clean():
		return left, nil
	case len(result.Resolved) == 0:
		return clean, nil
	}
	for _, conflict := range result.Resolved {
		ours, err := sortedLines(repo.FilesAt(result.Tree), conflict.Path)
		if err != nil {
			return failed, err
		}
		theirs, err := sortedLines(repo.FilesAt(answer), conflict.Path)
		if err != nil {
			return failed, err
		}
		if !slices.Equal(ours, theirs) {
			return differs, nil
		}
	}
	return agrees, nil
}

// sortedLines leaves out what two right merges may differ in: order, indent, blank lines and last commas.
func sortedLines(files gitops.Files, path string) ([]string, error) {
	content, err := files.Read(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var lines []string
	for line := range strings.Lines(string(content)) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, strings.TrimSuffix(line, ","))
		}
	}
	slices.Sort(lines)
	return lines, nil
}
