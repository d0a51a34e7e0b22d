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
	Values  map[string][]string
	remotes []string
	Listing string
}

// Config returns git's configuration for this worktree.
//
// It returns no error, because no git command works without the configuration. If that cannot be
// read, Config is empty, and State and every later git command fail with the cause, until Refresh.
func (r *Repo) Config() Config {
	config, err := r.config()
	if err != nil {
		r.Git.Halt(err)
	}
	return config
}

func (r *Repo) ReadConfig() (Config, error) {
	out, err := r.Git.Run(git.Command{Args: []string{"config", "--list", "-z"}})
	config := Config{Values: map[string][]string{}, Listing: string(out)}
	for _, entry := range git.Records(out, "\x00") {
		key, value, hasValue := strings.Cut(entry, "\n")
		if !hasValue {
			value = "true"
		}
		config.Values[key] = append(config.Values[key], value)
		if rest, ok := strings.CutPrefix(key, "remote."); ok {
			if name, ok := strings.CutSuffix(rest, ".url"); ok && !slices.Contains(config.remotes, name) {
				config.remotes = append(config.remotes, name)
			}
		}
	}
	if i := slices.Index(config.remotes, "origin"); i > 0 {
		config.remotes = slices.Insert(slices.Delete(config.remotes, i, i+1), 0, "origin")
	}
	return config, err
}

// Get returns the value in force for a key, or "".
func (c Config) Get(key string) string {
	if values := c.Values[key]; len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// Bool reads a key as git reads a boolean.
func (c Config) Bool(key string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(c.Get(key)))
}

// Remotes lists the remotes, origin first.
func (c Config) Remotes() []string { return c.remotes }

// Digest is the part of the listing under these sections, for a cache key.
func (c Config) Digest(sections ...string) string {
	var part strings.Builder
	for entry := range strings.SplitSeq(c.Listing, "\x00") {
		if section, _, _ := strings.Cut(entry, "."); slices.Contains(sections, section) {
			part.WriteString(entry + "\x00")
		}
	}
	return part.String()
}

// PersonalFile is the user's own ignore or attributes file: the one that a key names, or git's default.
func (c Config) PersonalFile(key, name string) string {
	home, _ := os.UserHomeDir()
	if named := c.Get(key); named != "" {
		return strings.Replace(named, "~/", home+"/", 1)
	}
	return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(home, ".config")), "git", name)
}

func BranchKey(branch, name string) string { return "branch." + branch + "." + name }

// SetConfig writes a key of the repository's own config. Config shows it after Refresh.
func (r *Repo) SetConfig(key, value string) error {
	return r.Git.Write(git.Args("config", "--local", "--replace-all", "--", key, value))
}
