package manifest

import (
	"cmp"
	"encoding/json"
	"path"
	"strings"

	"gitgm/gates/internal/code/paths"
	"gitgm/gitops/jsonc"
)

// nodeEditions gives the first Node that has the library of each edition, newest first.
var nodeEditions = []struct {
	node    Version
	edition int
}{
	{Version{22}, 2025}, {Version{21}, 2024}, {Version{20}, 2023}, {Version{17}, 2022}, {Version{15}, 2021}, {Version{14}, 2020},
	{Version{12}, 2019}, {Version{10}, 2018}, {Version{8}, 2017}, {Version{6}, 2016}, {Version{4}, 2015}, {Version{}, es5},
}

const (
	es5           = 2009
	newestEdition = 2025
	maxExtends    = 8
)

func nodeEdition(constraint string) Version {
	node := lowerBound(constraint)
	for _, row := range nodeEditions {
		if node != (Version{}) && !node.Before(row.node) {
			return Version{row.edition}
		}
	}
	return Version{}
}

// typeScriptProject takes the older of what Node and the compiler allow.
func (r *Reader) typeScriptProject(dir string, dependencies map[string]bool) Version {
	var compiler Version
	for _, dir := range paths.Upwards(dir) {
		compiler = r.compilerOptions(path.Join(dir, TypeScriptConfig), maxExtends).edition()
		if compiler != (Version{}) {
			break
		}
	}
	return oldest(r.nodeProject(dir, dependencies), compiler)
}

// nodeProject takes the edition of the nearest stated Node. Dependencies come from the
// nearest package only, and not those for development: the code may not have them.
func (r *Reader) nodeProject(dir string, dependencies map[string]bool) Version {
	var node Version
	nearest := true
	for _, dir := range paths.Upwards(dir) {
		if content := r.file(dir, "package.json"); content != nil {
			var pkg struct {
				Engines                        struct{ Node string }
				Dependencies, PeerDependencies map[string]json.RawMessage
			}
			if !json.Valid(content) {
				return unreadable
			}
			_ = json.Unmarshal(content, &pkg) // a field of another type is left out, and the rest is read
			if nearest {
				addKeys(dependencies, pkg.Dependencies, pkg.PeerDependencies)
			}
			nearest = false
			node = cmp.Or(node, nodeEdition(pkg.Engines.Node))
		}
		if node == (Version{}) {
			node = nodeEdition(string(r.file(dir, ".nvmrc")) + " " + string(r.file(dir, ".node-version")))
		}
	}
	return node
}

func addKeys[V any](set map[string]bool, tables ...map[string]V) {
	for _, table := range tables {
		for name := range table {
			set[name] = true
		}
	}
}

type compilerOptions struct {
	Target string
	Lib    []string
	// OutDir and RootDir are not inherited.
	OutDir, RootDir string
}

// compilerOptions reads a tsconfig with the files of the repository that it extends.
func (r *Reader) compilerOptions(name string, depth int) compilerOptions {
	var config struct {
		Extends         json.RawMessage
		CompilerOptions compilerOptions
	}
	content := r.file(".", name)
	if content == nil || depth == 0 {
		return compilerOptions{}
	}
	if unmarshalWithComments(content, &config) != nil {
		return compilerOptions{Target: "es5"}
	}
	parents := []string{""}
	if json.Unmarshal(config.Extends, &parents[0]) != nil {
		_ = json.Unmarshal(config.Extends, &parents) // absent, if it is no list either
	}
	options := config.CompilerOptions
	for i := len(parents) - 1; i >= max(0, len(parents)-3); i-- {
		if !strings.HasPrefix(parents[i], ".") {
			continue
		}
		parent := r.compilerOptions(path.Join(path.Dir(name), strings.TrimSuffix(parents[i], ".json")+".json"), depth-1)
		if options.Target == "" {
			options.Target = parent.Target
		}
		if options.Lib == nil {
			options.Lib = parent.Lib
		}
	}
	return options
}

// edition is that of lib, which says what the compiler lets code call, or else that of the target.
func (o compilerOptions) edition() Version {
	year := 0
	for _, lib := range o.Lib {
		year = max(year, editionYear(lib))
	}
	if year == 0 {
		year = editionYear(o.Target)
	}
	return Version{year}
}

func editionYear(name string) int {
	name = strings.ToLower(name)
	switch name {
	case "esnext":
		return newestEdition
	case "es3", "es5":
		return es5
	case "es6":
		return 2015
	case "es7":
		return 2016
	}
	if strings.HasPrefix(name, "es20") && !strings.Contains(name, ".") {
		return ParseVersion(name)[0]
	}
	return 0
}

// unmarshalWithComments reads JSON that may have comments and last commas, as a tsconfig may.
func unmarshalWithComments(content []byte, value any) error {
	// The compiler takes any bytes in a comment, where hujson wants UTF-8.
	parsed, err := jsonc.Parse(jsonc.PlainSpaces(strings.ToValidUTF8(string(content), "")))
	if err != nil {
		return err
	}
	parsed.Standardize()
	return json.Unmarshal(parsed.Pack(), value)
}
