package modules

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/paths"
)

// nodeModules come with Node.
const nodeModules = `assert async_hooks buffer child_process cluster console constants crypto dgram diagnostics_channel dns domain events
 fs http http2 https inspector module net os path perf_hooks process punycode querystring readline repl stream string_decoder
 timers tls trace_events tty url util v8 vm wasi worker_threads zlib`

// SplitPackage cuts "@scope/name/inner" into a package's name and a path in it.
func SplitPackage(specifier string) (name, inner string) {
	name, inner, _ = strings.Cut(specifier, "/")
	if strings.HasPrefix(name, "@") {
		second, rest, _ := strings.Cut(inner, "/")
		return name + "/" + second, rest
	}
	return name, inner
}

// DependsOn reports whether a package.json in or above a folder lists a package.
func DependsOn(tree *checker.Tree, folder, name string) bool {
	_, isListed := listedVersion(tree, folder, name)
	return isListed
}

// listedVersion counts a package.json that cannot be read as listing anything.
func listedVersion(tree *checker.Tree, folder, name string) (version string, isListed bool) {
	for _, file := range manifestsAbove(tree, folder) {
		written := decode[manifest](file)
		if written == nil {
			return "", true
		}
		if version, isListed := written.versionOf(name); isListed {
			return version, true
		}
	}
	return "", false
}

type manifestsKey string

// manifestsAbove lists the closest first.
func manifestsAbove(tree *checker.Tree, folder string) []*checker.File {
	return checker.Remember(tree, manifestsKey(folder), func() []*checker.File {
		var files []*checker.File
		for _, above := range paths.Upwards(folder) {
			if file := tree.File(path.Join(above, packageFile)); file != nil {
				files = append(files, file)
			}
		}
		return files
	})
}

func findPackage(tree *checker.Tree, folder, specifier string) Target {
	if specifier[0] == '#' {
		return findPrivate(tree, folder, specifier)
	}
	name, inner := SplitPackage(specifier)
	if slices.Contains(strings.Fields(nodeModules), name) {
		return Target{}
	}
	version, isListed := listedVersion(tree, folder, name)
	isLinked := strings.HasPrefix(version, "workspace:") && !strings.Contains(version, "@")
	if member := findMember(tree, folder, name); member != "" {
		return findEntry(tree, member, inner)
	}
	typesName := "@types/" + strings.ReplaceAll(strings.TrimPrefix(name, "@"), "/", "__")
	if isListed && !isLinked || DependsOn(tree, folder, typesName) || !isLinked && isHoisted(tree, folder, name) {
		return Target{}
	}
	missing := Target{IsMissing: true}
	for _, file := range manifestsAbove(tree, folder) {
		missing.Tried = append(missing.Tried, file.Path)
	}
	return missing
}

// findPrivate finds a path that starts with "#".
func findPrivate(tree *checker.Tree, folder, specifier string) Target {
	file := tree.Nearest(folder, packageFile)
	written := decode[manifest](file)
	if written == nil {
		return Target{}
	}
	files := expand(written.Imports, specifier)
	if slices.ContainsFunc(files, func(name string) bool { return !IsRelative(name) }) {
		return Target{}
	}
	return firstSource(tree, path.Dir(file.Path), files)
}

// findEntry finds a path in a package of the workspace.
func findEntry(tree *checker.Tree, member, inner string) Target {
	written := decode[manifest](tree.File(path.Join(member, packageFile)))
	switch {
	case written.Exports != nil:
		return firstSource(tree, member, expand(written.Exports, strings.TrimSuffix("./"+inner, "/")))
	case inner != "":
		return firstSource(tree, member, []string{inner})
	}
	entries := slices.DeleteFunc([]string{written.Source, written.Types, written.Module, written.Main}, func(name string) bool { return name == "" })
	return firstSource(tree, member, append(entries, "index"))
}

// buildFolders hold what is built from a package's src.
var buildFolders = []string{"dist", "lib", "build", "out"}

// firstSource finds the first of a package's files that is there, or else the source that it is built from.
func firstSource(tree *checker.Tree, folder string, files []string) Target {
	missing := Target{IsMissing: true, Tried: []string{path.Join(folder, packageFile)}}
	for _, name := range files {
		target := findFile(tree, path.Join(folder, name))
		if target.Path != "" {
			return target
		}
		first, rest, _ := strings.Cut(path.Clean(name), "/")
		isBuilt := slices.Contains(buildFolders, first)
		if isBuilt {
			stem := strings.TrimSuffix(paths.WithoutExtension(rest), ".d")
			// Where TypeScript stands beside src, the whole package is built, and src goes to a folder of its own.
			if whole := path.Join(folder, stem+".ts"); tree.Blob(whole).IsFile() {
				return Target{Path: whole}
			}
			if source := findFile(tree, path.Join(folder, "src", stem)); source.Path != "" {
				return source
			}
		}
		missing.IsMissing = missing.IsMissing && target.IsMissing && !isBuilt
		missing.Tried = append(missing.Tried, target.Tried...)
	}
	return missing
}
