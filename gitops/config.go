package gitops

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gitops/internal/git"
)

// Config is git's configuration. Keys are spelled as git lists them: section and name in lower case.
type Config struct {
	settings []setting // in the order in which git reads them
	values   map[string][]string
	remotes  []string
}

type setting struct{ key, value string }

// Config returns git's configuration for this worktree. It is remembered until Refresh.
//
// It returns no error, because no git command works without the configuration. If that cannot be
// read, Config is empty, and State and every later git command fail with the cause, until Refresh.
// So an answer that may need no further git command, such as "there is no remote", comes from State.
func (r *Repo) Config() Config {
	config, err := r.config()
	if err != nil {
		r.Git.Halt(err)
	}
	return config
}

// ReadConfig returns the configuration as it is now.
func (r *Repo) ReadConfig() (Config, error) {
	out, err := r.Git.Run(git.Args("config", "--list", "-z"))
	if err != nil {
		return Config{}, err
	}
	config := Config{values: map[string][]string{}}
	for _, record := range git.Records(out, "\x00") {
		key, value, hasValue := strings.Cut(record, "\n")
		if !hasValue {
			value = "true"
		}
		config.settings = append(config.settings, setting{key, value})
		config.values[key] = append(config.values[key], value)
		if remote, ok := subsection(key, "remote", "url"); ok && !slices.Contains(config.remotes, remote) {
			config.remotes = append(config.remotes, remote)
		}
	}
	if i := slices.Index(config.remotes, "origin"); i > 0 {
		config.remotes = slices.Insert(slices.Delete(config.remotes, i, i+1), 0, "origin")
	}
	return config, nil
}

// subsection returns the middle of a key that reads section.MIDDLE.name.
func subsection(key, section, name string) (string, bool) {
	rest, inSection := strings.CutPrefix(key, section+".")
	middle, isNamed := strings.CutSuffix(rest, "."+name)
	return middle, inSection && isNamed
}

// SetConfig writes a key of the repository's own config. Config shows it after Refresh.
func (r *Repo) SetConfig(key, value string) error {
	return r.Git.Write(git.Args("config", "--local", "--replace-all", "--", key, value))
}

// Get returns the value in force for a key, or "".
func (c Config) Get(key string) string {
	if values := c.values[key]; len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// All returns every value of a key that may have several, such as a remote's refspecs.
func (c Config) All(key string) []string { return c.values[key] }

// Bool reads a key as git reads a boolean.
func (c Config) Bool(key string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(c.Get(key)))
}

// Remotes lists the remotes, origin first.
func (c Config) Remotes() []string { return c.remotes }

// BranchKey is the key of one of a branch's settings.
func BranchKey(branch, name string) string { return "branch." + branch + "." + name }

// BranchesWith lists the branches that have a setting, in the order of the config files.
func (c Config) BranchesWith(name string) []string {
	var branches []string
	listed := map[string]bool{}
	for _, s := range c.settings {
		if branch, ok := subsection(s.key, "branch", name); ok && !listed[branch] {
			listed[branch] = true
			branches = append(branches, branch)
		}
	}
	return branches
}

// Digest is all the settings in these sections, for a cache's key. It is empty if there are none.
func (c Config) Digest(sections ...string) string {
	var digest strings.Builder
	for _, s := range c.settings {
		section, _, _ := strings.Cut(s.key, ".")
		if slices.Contains(sections, section) {
			digest.WriteString(s.key + "\n" + s.value + "\x00")
		}
	}
	return digest.String()
}

// PersonalFile is the user's own ignore or attributes file: the one that a key names, or git's default.
func (c Config) PersonalFile(key, name string) string {
	home, _ := os.UserHomeDir() // with no home, the path names no file
	if named := c.Get(key); named != "" {
		return strings.Replace(named, "~/", home+"/", 1)
	}
	return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git", name)
}
