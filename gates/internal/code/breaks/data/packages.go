package data

import (
	"cmp"
	"strings"

	"golang.org/x/mod/modfile"
)

// readGoMod makes a key of each required module: the go command keeps one version of it.
func readGoMod(text string) *node {
	file, err := modfile.ParseLax("go.mod", []byte(text), nil)
	if err != nil {
		return nil
	}
	required := &node{kind: mapping}
	for _, requirement := range file.Require {
		required.add(&node{key: requirement.Mod.Path, line: requirement.Syntax.Start.Line})
	}
	return required
}

// readYarnLock reads Yarn 1's own format, and the YAML of later versions, which is laid out alike.
func readYarnLock(text string) *node {
	var entries []*node
	var parents []*node // of the lines at each depth
	number := 0
	for line := range strings.Lines(text) {
		number++
		content := strings.TrimSpace(line)
		depth := (len(line) - len(strings.TrimLeft(line, " "))) / 2
		if content == "" || content[0] == '#' || depth > min(len(parents), deepest) {
			continue
		}
		n := &node{kind: mapping, key: strings.TrimSuffix(content, ":"), line: number}
		if depth == 0 {
			entries = append(entries, n)
		} else {
			key, value, _ := strings.Cut(content, " ")
			n.key = strings.Trim(key, `":`)
			n.text = strings.Trim(value, `" `)
			parents[depth-1].add(n)
		}
		parents = append(parents[:depth], n)
	}
	return byRange(entries)
}

// byRange makes a key of each range that heads an entry, as in `"a@^1.0.0", "a@^1.2.0":`.
// An entry whose ranges are all new gets a key for the release that it locks, too.
func byRange(entries []*node) *node {
	root := &node{kind: mapping}
	isListed := map[string]bool{}
	for _, entry := range entries {
		ranges := strings.Split(strings.ReplaceAll(entry.key, `"`, ""), ", ")
		isNew := true
		for _, wanted := range ranges {
			isNew = isNew && !isListed[wanted]
			isListed[wanted] = true
			root.add(&node{key: wanted, line: entry.line})
		}
		if isNew {
			entry.key = releaseOf(ranges[0], entry)
			root.add(entry)
		}
	}
	return root
}

// releaseOf gives "name version". Yarn 2's resolution tells a patched package from the plain one.
func releaseOf(wanted string, entry *node) string {
	name := wanted
	if at := strings.LastIndex(wanted, "@"); at > 0 {
		name = wanted[:at]
	}
	return cmp.Or(entry.scalar("resolution"), name) + " " + entry.scalar("version")
}
