package modules

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"

	"go.yaml.in/yaml/v3"
)

// maxPatternDepth is how many folders deep "**" reaches in a workspace's pattern.
const maxPatternDepth = 3

// findMember returns the folder of the workspace's package of this name, or "".
func findMember(tree *checker.Tree, folder, name string) string {
	version, isListed := listedVersion(tree, folder, name)
	// A package with a version of its own is nearly always a library, which is not worth reading every manifest for.
	mustSearch := !isListed || version == "*" || strings.HasPrefix(version, "workspace:") || strings.HasPrefix(version, "file:")
	for _, file := range manifestsAbove(tree, folder) {
		root := path.Dir(file.Path)
		for _, member := range membersOf(tree, root) {
			if !mustSearch && path.Base(member) != path.Base(name) {
				continue
			}
			written := decode[manifest](tree.File(path.Join(member, packageFile)))
			if written != nil && written.Name == name {
				return member
			}
		}
	}
	return ""
}

// isHoisted reports whether another package of the workspace lists a dependency, which npm and Yarn then install for all.
func isHoisted(tree *checker.Tree, folder, name string) bool {
	listsIt := func(member string) bool { return DependsOn(tree, member, name) }
	for _, file := range manifestsAbove(tree, folder) {
		written := decode[manifest](file)
		if written != nil && written.Workspaces != nil && slices.ContainsFunc(membersOf(tree, path.Dir(file.Path)), listsIt) {
			return true
		}
	}
	return false
}

type membersKey string

// membersOf lists the folders that a package names as its workspace, and its own.
func membersOf(tree *checker.Tree, root string) []string {
	return checker.Remember(tree, membersKey(root), func() []string {
		patterns := pnpmPatterns(tree.File(path.Join(root, "pnpm-workspace.yaml")))
		written := decode[manifest](tree.File(path.Join(root, packageFile)))
		var members []string
		if written != nil {
			patterns = slices.Concat(patterns, written.Workspaces)
		}
		// A package can import itself by name only through its exports.
		if written != nil && written.Exports != nil {
			members = append(members, root)
		}
		for _, pattern := range patterns {
			members = append(members, matchingFolders(tree, root, pattern)...)
		}
		return members
	})
}

func pnpmPatterns(file *checker.File) []string {
	var workspace struct{ Packages []string }
	if file == nil || yaml.Unmarshal([]byte(file.Text), &workspace) != nil {
		return nil
	}
	return workspace.Packages
}

func matchingFolders(tree *checker.Tree, root, pattern string) []string {
	folders := []string{root}
	for part := range strings.SplitSeq(path.Clean(pattern), "/") {
		switch part {
		case ".":
		case "**":
			folders = packagesBelow(tree, folders)
		default:
			folders = subfolders(tree, folders, part)
		}
	}
	return folders
}

func subfolders(tree *checker.Tree, folders []string, pattern string) []string {
	var matching []string
	for _, folder := range folders {
		_, inner := tree.List(folder)
		for _, name := range inner {
			if matches, err := path.Match(pattern, path.Base(name)); err == nil && matches {
				matching = append(matching, name)
			}
		}
	}
	return matching
}

// packagesBelow lists some folders and those below them, but none inside a package.
func packagesBelow(tree *checker.Tree, level []string) []string {
	all := slices.Clone(level)
	for range maxPatternDepth {
		level = subfolders(tree, level, "*")
		all = append(all, level...)
		level = slices.DeleteFunc(level, func(folder string) bool { return tree.Blob(path.Join(folder, packageFile)).Exists() })
	}
	slices.Sort(all)
	return slices.Compact(all)
}
