package planning

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"gitgm/gates"
	"gitgm/gitops"
	"gitgm/prd"
)

const (
	// minRegistryItems is how many items must name a file before it is taken for a list that all of them add to.
	minRegistryItems = 3
	// maxCandidates bounds how often the plan is scheduled again.
	maxCandidates = 8
	// sampledEdits is how many of a file's latest commits tell whether it is only added to.
	sampledEdits = 12
)

// Sharing is the advice to list files under shared, because they alone keep items apart.
type Sharing struct {
	Files []string `json:"files"`
	// Waves is how many there would be with those files shared.
	Waves int `json:"waves"`
	// Lines is the whole setting for .gm.yml, with what that lists already.
	Lines []string `json:"lines"`
	// Replaces is set if .gm.yml has that setting already.
	Replaces bool `json:"replaces"`
}

// adviseSharing returns the fewest changelogs and registries that shorten a schedule of some waves, or nil if none do.
func adviseSharing(p *gates.Project, plan *prd.Plan, opts prd.WaveOptions, waves int) (*Sharing, error) {
	wavesWith := func(files []string) int {
		with := opts
		with.Shared = func(path string) bool { return slices.Contains(files, path) || opts.Shared(path) }
		return len(plan.Waves(with).Waves)
	}
	files := candidates(p, plan)
	if len(files) == 0 {
		return nil, nil
	}
	// Two such files hide each other, so all are shared first, and those that make no difference are taken out.
	fewest := wavesWith(files)
	if fewest >= waves {
		return nil, nil
	}
	for _, file := range slices.Backward(slices.Clone(files)) {
		rest := slices.DeleteFunc(slices.Clone(files), func(other string) bool { return other == file })
		if without := wavesWith(rest); without <= fewest {
			files = rest
			fewest = without
		}
	}
	lines, err := sharedSetting(slices.Concat(p.Config().Shared, files))
	return &Sharing{Files: files, Waves: fewest, Lines: lines, Replaces: len(p.Config().Shared) > 0}, err
}

// candidates lists the files that several open items only add to, as far as can be told, the most named first.
func candidates(p *gates.Project, plan *prd.Plan) []string {
	namedBy := map[string][]prd.Item{}
	for _, item := range plan.Items {
		if item.Done() || item.IsHeld() {
			continue
		}
		for _, file := range slices.Compact(slices.Sorted(slices.Values(slices.Concat(item.Files, item.Changed)))) {
			isOneFile := !strings.ContainsAny(file, "*?{") && !strings.HasSuffix(file, "/")
			if isOneFile && !p.Config().IsShared(file) {
				namedBy[file] = append(namedBy[file], item)
			}
		}
	}
	mostNamed := func(a, b string) int { return cmp.Or(len(namedBy[b])-len(namedBy[a]), strings.Compare(a, b)) }
	var files []string
	for _, file := range slices.SortedFunc(maps.Keys(namedBy), mostNamed) {
		items := namedBy[file]
		if len(items) < 2 || len(files) == maxCandidates {
			break
		}
		if prd.IsChangelog(file) || isRegistry(p.Repo(), file, items) {
			files = append(files, file)
		}
	}
	return files
}

// isRegistry reports whether many items name a file beside their own work, and its history is one of additions.
func isRegistry(repo *gitops.Repo, file string, items []prd.Item) bool {
	isWholeWork := func(item prd.Item) bool {
		return !slices.ContainsFunc(item.Files, func(other string) bool { return other != file && !prd.IsChangelog(other) })
	}
	if len(items) < minRegistryItems || slices.ContainsFunc(items, isWholeWork) {
		return false
	}
	head, err := repo.ResolveCommit("HEAD")
	if err != nil {
		return false
	}
	entry, err := repo.FilesAt(head).Entry(file)
	return err == nil && entry.IsFile() && !isMostlyRewritten(repo, head, file)
}

// isMostlyRewritten reports whether most of a file's latest edits changed or removed lines. What cannot be read counts as that.
func isMostlyRewritten(repo *gitops.Repo, head gitops.OID, file string) bool {
	commits, err := repo.CommitsChanging(head, sampledEdits+1, file)
	if err != nil {
		return true
	}
	edits := 0
	rewrites := 0
	var newer []byte
	for i, commit := range commits {
		content, err := repo.FilesAt(commit).Read(file)
		if err != nil {
			break // it was deleted here, so this is another file's history
		}
		if i > 0 {
			edits++
			if !gitops.OnlyAdds(content, newer) {
				rewrites++
			}
		}
		newer = content
	}
	return 2*rewrites > edits
}

func sharedSetting(patterns []string) ([]string, error) {
	list, err := yaml.Marshal(patterns)
	lines := []string{"shared:"}
	for line := range strings.Lines(string(list)) {
		lines = append(lines, "  "+strings.TrimSuffix(line, "\n"))
	}
	return lines, err
}
