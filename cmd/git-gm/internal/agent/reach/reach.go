// Package reach tells from the text of a shell command, and of its scripts, which worktrees and files it may change.
package reach

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/sorted"
	"gitgm/gitops"
)

// These bound what is read of a command and of the scripts that it runs.
const (
	maxScripts    = 8
	maxScriptSize = 256 << 10
	maxPathWords  = 400
)

// recipes are the files from which a task runner takes its commands.
var recipes = map[string][]string{
	"make": {"GNUmakefile", "Makefile", "makefile"}, "just": {"justfile", "Justfile"}, "task": {"Taskfile.yml"}, "rake": {"Rakefile"},
	"npm": {"package.json"}, "pnpm": {"package.json"}, "yarn": {"package.json"}, "bun": {"package.json"},
}

// interpreters run the file that they are given.
var interpreters = []string{"sh", "bash", "zsh", "dash", "fish", "source", ".", "python", "python3", "node", "ruby", "perl", "php", "deno", "bun", "tsx", "pwsh", "run"}

var (
	// computedFolder is a move to a folder that only the shell knows, and computedPath a path that starts with one.
	computedFolder = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\bcd|\bpushd|\s-C|--work-tree=)\s*(-- )?"?[$` + "`" + `{][^\n;&|]*|\bworktree list\b`)
	})
	computedPath = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(\$\{?\w+\}?|\$\([^\n]*\))"?/`)
	})
	// ownFolder is how a script or a command finds the place where it already is.
	ownFolder = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`dirname|show-toplevel|__file__|BASH_SOURCE|\$\{?0\b|\bPWD\b|\bpwd\b|mktemp`)
	})
	// addsWorktree is a command that may make a worktree whose path it does not spell.
	addsWorktree = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\bworktree\b|\bgm (start|run)\b`)
	})
)

// command is where a command may change things, as its text and that of its scripts tell.
type command struct {
	// from and dir say where the command starts.
	from gitops.Location
	dir  string

	places map[string]Place
	// roams is set when it goes where only the shell knows.
	roams   bool
	scripts []string
	// text is the command and its scripts.
	text string
	// names are those of the worktrees' folders, which are paths even without a slash.
	names []string
}

// readCommand reads the event's command.
func readCommand(event *client.Event, from gitops.Location, worktrees []gitops.Worktree, known []string) command {
	r := command{dir: event.Dir, from: from, places: map[string]Place{}}
	r.add(from.Root, "")
	for _, w := range worktrees {
		r.names = append(r.names, filepath.Base(w.Path))
	}
	dirs := []string{event.Dir}
	for _, dir := range event.Tool.Dirs {
		dirs = append(dirs, absolute(event.Dir, dir))
		if at, ok := InRepository(r.from, r.dir, dir); ok {
			r.add(at.Root, "")
		}
	}
	command := withEnvironment(event.Tool.Command)
	r.roams = isComputed(computedPath(), command)
	r.read(command, dirs)
	for _, w := range worktrees {
		isNew := known != nil && !slices.Contains(known, w.Path)
		_, named := r.places[w.Path]
		switch {
		case strings.ContainsAny(w.Path, wordBreaks) && strings.Contains(strings.ReplaceAll(r.text, `\ `, " "), w.Path):
			r.add(w.Path, "")
		case named:
		case r.roams, isNew && addsWorktree().MatchString(r.text), endsPath(r.text, filepath.Base(w.Path)):
			r.places[w.Path] = Place{Paths: []string{""}, Guessed: true}
		}
	}
	return r
}

func (r *command) add(root, path string) {
	if strings.HasPrefix(path+"/", ".git/") {
		path = ""
	}
	r.places[root] = Place{Paths: sorted.Union(r.places[root].Paths, []string{path})}
}

// read adds the paths that a text names, and reads the scripts that it runs.
func (r *command) read(text string, dirs []string) {
	r.text += text + "\n"
	r.roams = r.roams || isComputed(computedFolder(), text)
	words := Words(text)
	paths := slices.DeleteFunc(sorted.Union(words), func(word string) bool { return !strings.Contains(word, "/") && !slices.Contains(r.names, word) })
	for i, word := range paths {
		if i >= maxPathWords && !slices.ContainsFunc(r.names, func(name string) bool { return strings.Contains(word, name) }) {
			continue
		}
		for _, name := range expand(dirs, word) {
			if at, ok := InRepository(r.from, r.dir, name); ok {
				r.add(at.Root, at.Path)
			}
		}
	}
	for _, file := range scriptsIn(words, dirs) {
		if len(r.scripts) == maxScripts || slices.Contains(r.scripts, file) {
			continue
		}
		content, err := os.ReadFile(file)
		if err != nil {
			continue
		}
		r.scripts = append(r.scripts, file)
		if at, ok := InRepository(r.from, r.dir, file); ok && ownFolder().Match(content) {
			r.add(at.Root, "")
		}
		r.read(withEnvironment(string(content)), sorted.Union(dirs, []string{filepath.Dir(file)}))
	}
}

// scriptsIn lists the files that some words run: a task runner's, an interpreter's, or a program of modest size.
func scriptsIn(words, dirs []string) []string {
	var files []string
	interpreted := false
	for _, word := range words[:min(len(words), maxPathWords)] {
		isProgram := strings.Contains(word, "/")
		names := recipes[word]
		if interpreted || isProgram {
			names = append(slices.Clone(names), word)
		}
		for _, name := range names {
			for _, dir := range dirs {
				file := absolute(dir, name)
				info, err := os.Stat(file)
				if err != nil || !info.Mode().IsRegular() || info.Size() > maxScriptSize {
					continue
				}
				if interpreted || !isProgram || info.Mode()&0o111 != 0 {
					files = append(files, file)
				}
			}
		}
		interpreted = slices.Contains(interpreters, filepath.Base(word)) || interpreted && strings.HasPrefix(word, "-")
	}
	return files
}

// expand lists what a word may name from each folder that the command visits.
func expand(dirs []string, word string) []string {
	var names []string
	for _, dir := range dirs {
		name := absolute(dir, word)
		// A pattern reaches at least the folders that its first wildcard matches.
		if star := strings.IndexAny(name, "*?["); star >= 0 {
			end, _, _ := strings.Cut(name[star:], string(filepath.Separator))
			matches, _ := filepath.Glob(name[:star] + end) // a bad pattern matches nothing
			names = append(names, matches[:min(len(matches), maxPathWords)]...)
		}
		names = append(names, name)
	}
	return sorted.Union(names)
}

// Folders lists the folders that some words or patterns name from a folder, by their real paths.
func Folders(dir string, words []string) []string {
	var folders []string
	for _, word := range words {
		name := absolute(dir, word)
		matches, _ := filepath.Glob(name) // a bad pattern may still be a name
		for _, match := range append(matches, name) {
			if resolved, err := filepath.EvalSymlinks(match); err == nil {
				folders = append(folders, resolved)
			}
		}
	}
	return folders
}

func absolute(dir, name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(dir, name)
}

// withEnvironment fills in the home folder, and the variables that hold a path and that the hook shares with the agent's shell.
func withEnvironment(text string) string {
	return os.Expand(strings.ReplaceAll(text, " ~/", " $HOME/"), func(name string) string {
		if value := os.Getenv(name); filepath.IsAbs(value) && !ownFolder().MatchString(name) {
			return value
		}
		return "${" + name + "}"
	})
}

func isComputed(pattern *regexp.Regexp, text string) bool {
	return slices.ContainsFunc(pattern.FindAllString(text, -1), func(found string) bool { return !ownFolder().MatchString(found) })
}

// endsPath reports whether a folder's name follows a part of a path that cannot be resolved here.
func endsPath(text, name string) bool {
	return slices.ContainsFunc([]string{"../", "}/", `"/`, ")/"}, func(before string) bool {
		_, after, found := strings.Cut(text, before+name)
		return found && strings.IndexAny(after, wordBreaks+"/") == 0
	})
}

// InRepository finds a path that an agent names from a folder, if it lies in a worktree of the repository in which it stands.
func InRepository(from gitops.Location, dir, path string) (gitops.Location, bool) {
	at, ok := gitops.Locate(absolute(dir, path))
	return at, ok && at.CommonDir == from.CommonDir
}
