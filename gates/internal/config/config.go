// Package config reads .gm.yml.
package config

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"gitgm/prd"
	"gitgm/prd/braces"
	"gitgm/prd/formats"
)

// File is the name of the settings file, at the repository's root.
const File = ".gm.yml"

// Config is a project's settings. To add a key, add a field: the reader goes
// by its tag. "oneof" lists the words that it takes, and "min" its least number.
// "verbatim" refuses a value whose first character YAML would swallow.
type Config struct {
	Base string `yaml:"base"`
	// Plan is the path of another tool's plan, where the repository holds several.
	Plan       string   `yaml:"plan"`
	Profile    string   `yaml:"profile" oneof:"standard strict"`
	WaveSize   int      `yaml:"wave-size" min:"1"`
	StaleAfter Duration `yaml:"stale-after"`
	// VerifyTimeout is how long finish lets an item's verify command run.
	VerifyTimeout Duration `yaml:"verify-timeout"`
	Push          bool     `yaml:"push"`
	Stop          string   `yaml:"stop" oneof:"auto always never"`
	Commits       string   `yaml:"commits" oneof:"agent orchestrator"`
	Ignore        Globs    `yaml:"ignore"`
	IgnoreLanes   Globs    `yaml:"ignore-lanes"`
	Shared        Globs    `yaml:"shared"`
	// Protected names further long-lived branches.
	Protected Globs `yaml:"protected"`
	// Rules maps a rule's id to error, warning, note or off.
	Rules      map[string]string     `yaml:"rules" oneof:"error warning note off"`
	Subsystems map[string]Subsystem  `yaml:"subsystems"`
	Agents     map[string]AgentMarks `yaml:"agents"`
	// Windows maps a model's name, in which * stands for anything, to its context window in tokens.
	Windows map[string]int `yaml:"windows" min:"1"`
	// Setup is the shell command that prepares a worktree, and Roles the command of each role's agent.
	Setup string            `yaml:"setup"`
	Roles map[string]string `yaml:"roles"`
	// Test is the shell command that a tree must pass to land.
	Test        string   `yaml:"test" verbatim:"true"`
	TestTimeout Duration `yaml:"test-timeout"`
}

// AgentMarks are what an agent leaves behind, by which an audit knows its branches.
type AgentMarks struct {
	Branches Globs `yaml:"branches"`
	// Authors are parts of an author, a committer or a co-author, and Trailers parts of a line of a message's body.
	Authors  []string `yaml:"authors"`
	Trailers []string `yaml:"trailers"`
}

// Subsystem is a part of the project whose live state should be visible.
type Subsystem struct {
	Paths Globs `yaml:"paths"`
	// Inspect is the command or route that shows it. git gm never runs it.
	Inspect string `yaml:"inspect"`
}

func defaults() *Config {
	return &Config{
		Profile: "standard", WaveSize: 3, StaleAfter: Duration(14 * 24 * time.Hour),
		VerifyTimeout: Duration(time.Hour), TestTimeout: Duration(time.Hour), Push: true, Commits: "agent",
	}
}

// Strict reports whether the strict profile is in force.
func (c *Config) Strict() bool { return c.Profile == "strict" }

// WindowOf returns the window of the longest pattern that matches one of a model's names, or 0.
func (c *Config) WindowOf(names ...string) int {
	best := ""
	// Only the star is special: names hold slashes and brackets.
	literal := strings.NewReplacer("/", " ", "[", "(", "]", ")").Replace
	for pattern := range c.Windows {
		matches := func(name string) bool {
			matched, err := path.Match(literal(strings.ToLower(pattern)), literal(strings.ToLower(name)))
			return err == nil && matched
		}
		isBetter := len(pattern) > len(best) || len(pattern) == len(best) && pattern < best
		if isBetter && slices.ContainsFunc(names, matches) {
			best = pattern
		}
	}
	return c.Windows[best]
}

// Ignores reports whether the gates that read changes pass over a path.
func (c *Config) Ignores(file string) bool { return c.Ignore.Match(file) }

// lockFiles are rewritten by a tool whenever any lane changes a dependency.
var lockFiles = []string{
	"go.sum", "go.work.sum", "package-lock.json", "npm-shrinkwrap.json", "yarn.lock", "pnpm-lock.yaml", "bun.lock",
	"bun.lockb", "deno.lock", "Cargo.lock", "poetry.lock", "uv.lock", "pdm.lock", "Pipfile.lock", "pixi.lock",
	"Gemfile.lock", "composer.lock", "packages.lock.json", "gradle.lockfile", "Package.resolved", "Podfile.lock",
	"pubspec.lock", "mix.lock", "flake.lock",
}

// IsLockFile reports whether a path is that of a package manager's lock file.
func IsLockFile(file string) bool { return slices.Contains(lockFiles, path.Base(file)) }

// IsShared reports whether every lane is expected to touch a path.
func (c *Config) IsShared(file string) bool {
	return IsLockFile(file) || formats.IsShared(file) || c.Shared.Match(file)
}

// Globs are patterns from the repository's root. One that names a folder covers all that is in it.
type Globs []string

// Match reports whether any pattern covers a path or a branch's name.
func (g Globs) Match(name string) bool {
	return slices.ContainsFunc(g, func(pattern string) bool {
		pattern = strings.Trim(strings.TrimPrefix(pattern, "./"), "/")
		choices, _ := braces.Expand(pattern, braces.Escapes) // a bad pattern was refused when the settings were read
		return name == pattern || strings.HasPrefix(name, pattern+"/") || slices.ContainsFunc(choices, func(choice string) bool {
			return doublestar.MatchUnvalidated(choice, name) || doublestar.MatchUnvalidated(choice+"/**", name)
		})
	})
}

// WaveOptions returns the settings' terms for whether two items can be worked on at once.
func (c *Config) WaveOptions() prd.WaveOptions {
	return prd.WaveOptions{Size: c.WaveSize, Shared: c.IsShared}
}
