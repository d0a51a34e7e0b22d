// Package disposable tells the files that tools leave in a worktree from the work that is done there.
// A name such as "build" is a source folder as often as not, so most verdicts need more than the name.
package disposable

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Kind says what a tool left, in words that fit a message.
type Kind string

// The kinds.
const (
	Dependencies Kind = "installed dependencies"
	Cache        Kind = "a tool's cache"
	BuildOutput  Kind = "build output"
	LocalState   Kind = "a tool's local state"
	Backup       Kind = "an editor's or a tool's backup"
	SandboxStub  Kind = "a sandbox's empty stub"
	OutsideLink  Kind = "a link that points out of the worktree"
)

// Match is a file or a whole folder that is nobody's work.
type Match struct {
	Kind Kind
	// Root is the folder, or the file itself.
	Root string
	// IgnoreLine is a line for the root's .gitignore that hides it.
	IgnoreLine string
	// Sure is set when a tool can make it again, so deleting it loses nothing. Any other match is only kept out of commits.
	Sure bool
}

// Finder judges the new files of one worktree or commit. It is not safe for concurrent use.
type Finder struct {
	files, committed fs.FS
	folders          map[folderKey]Match
}

type folderKey struct {
	dir     string
	ignored bool
}

// NewFinder judges files that are new since committed. Files must offer Lstat and ReadLink, as os.DirFS does.
func NewFinder(files, committed fs.FS) *Finder {
	return &Finder{files: files, committed: committed, folders: map[folderKey]Match{}}
}

// Untracked judges a new file or folder that no ignore rule hides.
func (f *Finder) Untracked(name string) (Match, bool) { return f.find(name, false) }

// Ignored judges a file or folder that an ignore rule hides. That rule counts as evidence for a name such as "build".
func (f *Finder) Ignored(name string) (Match, bool) { return f.find(name, true) }

func (f *Finder) find(name string, ignored bool) (Match, bool) {
	name = strings.TrimSuffix(name, "/")
	for end, letter := range name {
		if letter != '/' {
			continue
		}
		if match := f.folder(name[:end], ignored); match.Kind != "" {
			return match, true
		}
	}
	info, err := fs.Lstat(f.files, name)
	if err != nil {
		return Match{}, false
	}
	match := f.file(name, info, ignored)
	if info.IsDir() {
		match = f.folder(name, ignored)
	}
	return match, match.Kind != ""
}

func (f *Finder) folder(dir string, ignored bool) Match {
	key := folderKey{dir, ignored}
	match, known := f.folders[key]
	if !known {
		match = f.judgeFolder(dir, ignored)
		f.folders[key] = match
	}
	return match
}

func (f *Finder) judgeFolder(dir string, ignored bool) Match {
	name := path.Base(dir)
	if MatchesAny(cacheFolders, name) {
		return Match{Kind: Cache, Root: dir, IgnoreLine: literal(name) + "/", Sure: true}
	}
	// A project that commits such a folder, or keeps one for its tests, wants its new files too.
	if !ignored && (exists(f.committed, dir) || isFixture(dir)) {
		return Match{}
	}
	if kind, known := toolFolders[name]; known {
		return Match{Kind: kind, Root: dir, IgnoreLine: literal(name) + "/", Sure: true}
	}
	match := Match{Root: dir, IgnoreLine: IgnoreLine(dir) + "/", Sure: true}
	if kind, known := innerFolders[path.Join(path.Base(path.Dir(dir)), name)]; known {
		match.Kind = kind
		return match
	}
	if slices.Contains(stateFolders, name) {
		return Match{Kind: LocalState, Root: dir, IgnoreLine: literal(name) + "/"}
	}
	for _, marker := range markers {
		// "python -m venv ." in a source folder leaves its marker among the work.
		if exists(f.files, path.Join(dir, marker.file)) && !exists(f.committed, dir) && !f.holds(dir, manifests) {
			match.Kind = marker.kind
			return match
		}
	}
	for _, rule := range folderRules {
		if MatchesAny(rule.names, name) && f.fits(rule, dir, ignored) {
			match.Kind = rule.kind
			match.Sure = ignored || !rule.guess
			return match
		}
	}
	return Match{}
}

// StandsForToolFolder reports whether a link is named like a folder of dependencies, a cache or build output. It does not follow the link.
func (f *Finder) StandsForToolFolder(link string, ignored bool) bool {
	name := path.Base(link)
	isToldByPlace := func(rule folderRule) bool {
		return MatchesAny(rule.names, name) && rule.holding == nil && rule.unless == nil && !rule.guess && f.fits(rule, link, ignored)
	}
	isInner := innerFolders[path.Join(path.Base(path.Dir(link)), name)] != ""
	return toolFolders[name] != "" || isInner || MatchesAny(cacheFolders, name) || slices.ContainsFunc(folderRules, isToldByPlace)
}

func (f *Finder) fits(rule folderRule, dir string, ignored bool) bool {
	parent := path.Dir(dir)
	placedAtRoot := rule.atRoot && parent == "."
	placed := rule.beside == nil || placedAtRoot || f.holds(parent, rule.beside)
	switch {
	case !placed, rule.onlyIgnored && !ignored, !ignored && f.holds(dir, rule.unless):
		return false
	case rule.holding != nil:
		return f.holdsBelow(dir, rule.holding)
	}
	return true
}

// holds reports whether a folder has an entry that matches one of the patterns.
func (f *Finder) holds(dir string, patterns []string) bool {
	entries, _ := fs.ReadDir(f.files, dir) // a folder that cannot be read is no evidence
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return MatchesAny(patterns, entry.Name()) })
}

// holdsBelow is holds at any depth.
func (f *Finder) holdsBelow(dir string, patterns []string) (found bool) {
	_ = fs.WalkDir(f.files, dir, func(name string, entry fs.DirEntry, _ error) error {
		base := path.Base(name)
		found = name != dir && MatchesAny(patterns, base)
		switch {
		case found:
			return fs.SkipAll
		case entry == nil || !entry.IsDir():
		case toolFolders[base] != "", MatchesAny(fixtureFolders, base):
			return fs.SkipDir // a source folder may have these too
		}
		return nil
	})
	return found
}

func exists(files fs.FS, name string) bool {
	_, err := fs.Stat(files, name)
	return err == nil
}

func isFixture(name string) bool {
	var parent string
	for part := range strings.SplitSeq(path.Dir(name), "/") {
		if MatchesAny(fixtureFolders, part) || MatchesAny(fixturePaths, parent+"/"+part) {
			return true
		}
		parent = part
	}
	return false
}

// MatchesAny reports whether a name matches one of the patterns, as path.Match reads them.
func MatchesAny(patterns []string, name string) bool { return matching(patterns, name) != "" }

// matching returns the first pattern that a name matches, or "".
func matching(patterns []string, name string) string {
	for _, pattern := range patterns {
		if matches, _ := path.Match(pattern, name); matches { // the tables' patterns are well formed
			return pattern
		}
	}
	return ""
}

// literal spells a path for .gitignore, so that none of it is a pattern or a comment.
var literal = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "#", `\#`, "!", `\!`, " ", `\ `, "\n", "?").Replace

// IgnoreLine is the line for the root's .gitignore that hides one path and nothing else.
func IgnoreLine(name string) string { return "/" + literal(name) }
