package modules

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"

	"github.com/bmatcuk/doublestar/v4"
)

// maxConfigs bounds the files that one configuration extends.
const maxConfigs = 12

// tsconfig is a tsconfig.json or jsconfig.json as it is written.
type tsconfig struct {
	Extends                 oneOrMore
	Include, Exclude, Files []string
	CompilerOptions         struct {
		BaseURL                                  *string
		Paths                                    map[string][]string
		NoUnusedLocals, Strict, StrictNullChecks *bool
	}
}

// oneOrMore is a string or a list of them.
type oneOrMore []string

func (list *oneOrMore) UnmarshalJSON(content []byte) error {
	if content[0] == '"' {
		content = slices.Concat([]byte("["), content, []byte("]"))
	}
	return json.Unmarshal(content, (*[]string)(list))
}

// config is a tsconfig with all that it extends. Its paths start at the root.
type config struct {
	baseURL string
	// paths start at baseURL, or else at pathsFolder.
	paths                    map[string][]string
	pathsFolder              string
	include, exclude         []string
	noUnusedLocals           bool
	strict, strictNullChecks *bool
	files                    []string
	isUnreadable             bool
}

func isConfig(name string) bool {
	base := path.Base(name)
	return path.Ext(base) == ".json" && (strings.HasPrefix(base, "tsconfig") || strings.HasPrefix(base, "jsconfig"))
}

// read lays a file over what has been read, after those that it extends.
func (c *config) read(tree *checker.Tree, name string) {
	written := decode[tsconfig](tree.File(name))
	if written == nil || len(c.files) >= maxConfigs {
		c.isUnreadable = true
		return
	}
	c.files = append(c.files, name)
	folder := path.Dir(name)
	for _, parent := range written.Extends {
		if parentFile := findConfig(tree, folder, parent); parentFile != "" {
			c.read(tree, parentFile)
		}
	}
	options := written.CompilerOptions
	if options.BaseURL != nil {
		c.baseURL = path.Join(folder, *options.BaseURL)
	}
	if options.Paths != nil {
		c.paths = options.Paths
		c.pathsFolder = folder
	}
	if options.NoUnusedLocals != nil {
		c.noUnusedLocals = *options.NoUnusedLocals
	}
	c.strict = cmp.Or(options.Strict, c.strict)
	c.strictNullChecks = cmp.Or(options.StrictNullChecks, c.strictNullChecks)
	if written.Include != nil || written.Files != nil {
		c.include = within(folder, slices.Concat(written.Include, written.Files))
	}
	if written.Exclude != nil {
		c.exclude = within(folder, written.Exclude)
	}
}

func (c *config) checksNull() bool {
	setting := cmp.Or(c.strictNullChecks, c.strict)
	return setting != nil && *setting
}

// findConfig returns "" for a configuration that is not in the tree, such as a library's.
func findConfig(tree *checker.Tree, folder, specifier string) string {
	name := path.Join(folder, specifier)
	if !IsRelative(specifier) {
		packageName, inner := SplitPackage(specifier)
		member := findMember(tree, folder, packageName)
		if member == "" {
			return ""
		}
		name = path.Join(member, inner)
	}
	for _, candidate := range []string{name, name + ".json", name + "/tsconfig.json"} {
		if !strings.HasPrefix(candidate, "..") && tree.Blob(candidate).IsFile() {
			return candidate
		}
	}
	return ""
}

func within(folder string, patterns []string) []string {
	joined := []string{}
	for _, pattern := range patterns {
		joined = append(joined, path.Join(folder, pattern))
	}
	return joined
}

// covers reports whether the compiler is given a file.
func (c *config) covers(name string) bool {
	matches := func(pattern string) bool {
		return pattern == "." || doublestar.MatchUnvalidated(pattern, name) || doublestar.MatchUnvalidated(pattern+"/**", name)
	}
	isIncluded := c.include == nil || slices.ContainsFunc(c.include, matches)
	return isIncluded && !slices.ContainsFunc(c.exclude, matches)
}

func (c *config) aliasesOf(name string) []string {
	var aliases []string
	for _, target := range expand(c.paths, name) {
		aliases = append(aliases, path.Join(cmp.Or(c.baseURL, c.pathsFolder), target))
	}
	if c.baseURL != "" {
		aliases = append(aliases, path.Join(c.baseURL, name))
	}
	return aliases
}

// expand looks a name up among patterns that may have a "*", of which the one with the longest start wins.
func expand[List ~[]string](patterns map[string]List, name string) []string {
	if exact, isListed := patterns[name]; isListed {
		return exact
	}
	var expanded []string
	longest := -1
	for _, pattern := range slices.Sorted(maps.Keys(patterns)) {
		start, end, isWild := strings.Cut(pattern, "*")
		rest, starts := strings.CutPrefix(name, start)
		middle, ends := strings.CutSuffix(rest, end)
		fits := isWild && starts && ends
		if !fits || len(start) <= longest {
			continue
		}
		longest = len(start)
		expanded = nil
		for _, target := range patterns[pattern] {
			expanded = append(expanded, strings.ReplaceAll(target, "*", middle))
		}
	}
	return expanded
}
