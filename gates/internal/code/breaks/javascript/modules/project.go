package modules

import (
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
)

// project is the configurations in the closest folder that has any. Several may share a folder, as for an app and its tests.
type project struct {
	configs      []*config
	files        []string
	isUnreadable bool
}

type projectKey string

func projectAt(tree *checker.Tree, folder string) *project {
	return checker.Remember(tree, projectKey(folder), func() *project {
		found := &project{}
		files, _ := tree.List(folder)
		for _, name := range files {
			if !isConfig(name) {
				continue
			}
			c := &config{}
			c.read(tree, name)
			found.configs = append(found.configs, c)
			found.files = append(found.files, c.files...)
			found.isUnreadable = found.isUnreadable || c.isUnreadable
		}
		if len(found.configs) == 0 && folder != "." {
			return projectAt(tree, path.Dir(folder))
		}
		return found
	})
}

func (p *project) aliasesOf(name string) []string {
	var aliases []string
	for _, c := range p.configs {
		aliases = append(aliases, c.aliasesOf(name)...)
	}
	return aliases
}

// Compiler is what a project asks of TypeScript's compiler for one file.
type Compiler struct {
	// ChecksTypes is false for a file that is only run, as tests often are.
	ChecksTypes    bool
	NoUnusedLocals bool
	// IsStrict is set where undefined does not fit every type.
	IsStrict bool
}

// CompilerFor takes a file of TypeScript.
func CompilerFor(tree *checker.Tree, name string) Compiler {
	folder := path.Dir(name)
	configs := projectAt(tree, folder).configs
	compiler := Compiler{ChecksTypes: len(configs) == 0 || DependsOn(tree, folder, "ts-jest")}
	for _, c := range configs {
		// A base for others to extend is not compiled by itself.
		isExtended := func(other *config) bool {
			return other != c && len(c.files) > 0 && slices.Contains(other.files, c.files[0])
		}
		isBase := c.include == nil && slices.ContainsFunc(configs, isExtended) && path.Base(c.files[0]) != "tsconfig.json"
		if !isBase && c.covers(name) {
			compiler.ChecksTypes = true
			compiler.IsStrict = compiler.IsStrict || c.checksNull()
			compiler.NoUnusedLocals = compiler.NoUnusedLocals || c.noUnusedLocals
		}
	}
	return compiler
}

var (
	runnersWithGlobals = []string{"jest", "mocha", "jasmine", "react-scripts"}
	vitestConfigs      = []string{"vitest.config.ts", "vitest.config.mts", "vitest.config.js", "vitest.config.mjs", "vite.config.ts", "vite.config.js"}
)

// HasTestGlobals reports whether the tests in a folder may be able to use "describe" and its like with no import.
func HasTestGlobals(tree *checker.Tree, folder string) bool {
	isUsed := func(runner string) bool { return DependsOn(tree, folder, runner) }
	turnsThemOn := func(name string) bool {
		file := tree.Nearest(folder, name)
		if file == nil {
			return false
		}
		isShared := strings.HasPrefix(name, "vitest") && (strings.Contains(file.Text, "mergeConfig") || !strings.Contains(file.Text, "test:"))
		return isShared || strings.Contains(file.Text, "globals: true")
	}
	return slices.ContainsFunc(runnersWithGlobals, isUsed) || slices.ContainsFunc(vitestConfigs, turnsThemOn)
}
