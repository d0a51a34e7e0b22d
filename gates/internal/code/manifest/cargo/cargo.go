// Package cargo reads from a Cargo.toml what the meaning of a path in Rust depends on.
package cargo

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// FileName is that of a manifest.
const FileName = "Cargo.toml"

// Manifest is one Cargo.toml. Its paths start at the repository's root.
type Manifest struct {
	Path string
	// Package is the name by which a manifest depends on it.
	Package string
	// Library is the name by which code calls the package's library, and LibraryRoot the file where that starts.
	Library, LibraryRoot string
	// Roots are the files at which the other targets start, where the manifest names them.
	Roots []string
	// FindsTargets is set when each file in tests, examples and the like is a target too.
	FindsTargets bool
	// HasDocTests is set when the examples in the library's doc comments are built.
	HasDocTests bool
	// IsFirstEdition is set for Rust 2015, in which an import starts at the crate's root.
	IsFirstEdition bool
	// Dependencies are of all kinds and platforms. Shared are those that a workspace holds for its members.
	Dependencies, Shared []Dependency
	IsWorkspace          bool
}

// Dependency is another package.
type Dependency struct {
	// Key is as the manifest writes it, and Name as code does.
	Key, Name string
	// Folder is set for a package of this repository.
	Folder string
	// IsInherited is set when the workspace says where it comes from.
	IsInherited bool
}

func crateName(key string) string { return strings.ReplaceAll(key, "-", "_") }

type target struct {
	Name, Path string
	Doctest    *bool
	CrateType  []string `toml:"crate-type"`
}

func (t target) hasDocTests() bool {
	isForRust := t.CrateType == nil || slices.Contains(t.CrateType, "lib") || slices.Contains(t.CrateType, "rlib")
	return isForRust && (t.Doctest == nil || *t.Doctest)
}

// tables hold a version or a table for each dependency.
type tables struct {
	Dependencies map[string]any
	Dev          map[string]any `toml:"dev-dependencies"`
	Build        map[string]any `toml:"build-dependencies"`
}

type document struct {
	tables
	Package struct {
		Name      string
		Autotests *bool
		Edition   any // a year, or a table that points to the workspace
	}
	Lib                       target
	Bin, Test, Example, Bench []target
	Target                    map[string]tables
	Workspace                 *tables
}

// Read parses a manifest. It returns nil for one that is no valid TOML.
func Read(name, text string) *Manifest {
	var parsed document
	err := toml.Unmarshal([]byte(text), &parsed)
	if err != nil {
		return nil
	}
	folder := path.Dir(name)
	manifest := &Manifest{
		Path:           name,
		Package:        parsed.Package.Name,
		Library:        crateName(cmp.Or(parsed.Lib.Name, parsed.Package.Name)),
		LibraryRoot:    path.Join(folder, cmp.Or(parsed.Lib.Path, "src/lib.rs")),
		Dependencies:   parsed.list(folder),
		FindsTargets:   parsed.Package.Autotests == nil || *parsed.Package.Autotests,
		HasDocTests:    parsed.Lib.hasDocTests(),
		IsFirstEdition: parsed.Package.Edition == nil || parsed.Package.Edition == "2015",
		IsWorkspace:    parsed.Workspace != nil,
	}
	for _, target := range slices.Concat(parsed.Bin, parsed.Test, parsed.Example, parsed.Bench) {
		if target.Path != "" {
			manifest.Roots = append(manifest.Roots, path.Join(folder, target.Path))
		}
	}
	for _, platform := range slices.Sorted(maps.Keys(parsed.Target)) {
		manifest.Dependencies = append(manifest.Dependencies, parsed.Target[platform].list(folder)...)
	}
	if manifest.IsWorkspace {
		manifest.Shared = parsed.Workspace.list(folder)
	}
	return manifest
}

func (t tables) list(folder string) []Dependency {
	var dependencies []Dependency
	for _, table := range []map[string]any{t.Dependencies, t.Dev, t.Build} {
		for _, key := range slices.Sorted(maps.Keys(table)) {
			dependency := Dependency{Key: key, Name: crateName(key)}
			if details, isTable := table[key].(map[string]any); isTable {
				dependency.IsInherited = details["workspace"] == true
				if relative, isLocal := details["path"].(string); isLocal {
					dependency.Folder = path.Join(folder, relative)
				}
			}
			dependencies = append(dependencies, dependency)
		}
	}
	return dependencies
}

// Find returns the dependency that code calls by a name.
func Find(dependencies []Dependency, name string) (Dependency, bool) {
	i := slices.IndexFunc(dependencies, func(d Dependency) bool { return d.Name == name })
	if i < 0 {
		return Dependency{}, false
	}
	return dependencies[i], true
}

// Lines has the first line at which each key of a manifest stands.
type Lines map[string]int

// LinesOf finds the keys that start a line or end the name of a table.
func LinesOf(text string) Lines {
	lines := Lines{}
	number := 0
	for line := range strings.Lines(text) {
		number++
		key := strings.TrimSpace(line)
		if _, table, isTable := strings.Cut(key, "dependencies."); isTable {
			key = table
		}
		if end := strings.IndexAny(key, " .=]"); end > 0 && lines[key[:end]] == 0 {
			lines[key[:end]] = number
		}
	}
	return lines
}

// Of returns the line of a dependency, or 1.
func (l Lines) Of(dependency Dependency) int { return max(1, l[dependency.Key]) }
