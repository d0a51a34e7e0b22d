// Package manifest tells what a source file may use: the version of its
// language and the dependencies that its project declares.
package manifest

import (
	"cmp"
	"iter"
	"path"
	"strconv"
	"strings"

	"gitgm/gates/internal/code/source"
)

// Project is what the manifests around a file declare.
type Project struct {
	// Version is the oldest that the code must run on. JavaScript's is the year of its edition.
	Version      Version
	Dependencies map[string]bool
}

// Version is a major and a minor number. The zero value is older than any other.
type Version [2]int

// ParseVersion reads the first version in a text such as ">=3.9.1".
func ParseVersion(text string) Version {
	var v Version
	rest := strings.TrimLeftFunc(text, notDigit)
	for i := range v {
		end := strings.IndexFunc(rest+" ", notDigit)
		v[i], _ = strconv.Atoi(rest[:end])
		rest = rest[end:]
		if !strings.HasPrefix(rest, ".") {
			break
		}
		rest = rest[1:]
	}
	return v
}

func notDigit(r rune) bool { return r < '0' || r > '9' }

// Before reports whether v is the older.
func (v Version) Before(other Version) bool {
	return cmp.Or(cmp.Compare(v[0], other[0]), cmp.Compare(v[1], other[1])) < 0
}

// oldest returns the older of two versions, where zero means that none is stated.
func oldest(a, b Version) Version {
	if a == (Version{}) || b != (Version{}) && b.Before(a) {
		return b
	}
	return a
}

// lowerBound reads a range such as "<4,>=3.9" or "^18 || >=20".
func lowerBound(constraint string) Version {
	var bound Version
	tight := strings.NewReplacer("< ", "<", "<= ", "<=", "!= ", "!=").Replace(constraint)
	for part := range strings.FieldsFuncSeq(tight, func(r rune) bool { return strings.ContainsRune(", |\n", r) }) {
		if part[0] != '<' && part[0] != '!' {
			bound = oldest(bound, ParseVersion(part))
		}
	}
	return bound
}

// The versions assumed of a project that states none.
var (
	assumedGo         = Version{1, 21}
	assumedJavaScript = Version{2022}
	assumedPython     = Version{3, 9}
)

// unreadable stands for the version in a manifest that does not parse: it offers nothing recent.
var unreadable = Version{0, 1}

// Reader finds and reads manifests, each once.
type Reader struct {
	read     func(path string) []byte
	contents map[string][]byte
	projects map[projectKey]Project
	options  map[string]compilerOptions
}

type projectKey struct {
	dir      string
	language source.Language
}

// NewReader takes a function that returns a file of the repository, or nil if it has none such.
func NewReader(read func(path string) []byte) *Reader {
	return &Reader{read: read, contents: map[string][]byte{}, projects: map[projectKey]Project{}, options: map[string]compilerOptions{}}
}

// For returns the project of a source file, by its slash-separated path from the root.
func (r *Reader) For(file string, language source.Language) Project {
	key := projectKey{path.Dir(file), language}
	project, known := r.projects[key]
	if known {
		return project
	}
	project.Dependencies = map[string]bool{}
	switch language {
	case source.Go:
		project.Version = cmp.Or(r.goModule(key.dir, project.Dependencies), assumedGo)
	case source.JavaScript, source.TypeScript:
		project.Version = cmp.Or(r.scriptProject(key.dir, language, project.Dependencies), assumedJavaScript)
	case source.Python:
		project.Version = cmp.Or(r.pythonProject(key.dir, project.Dependencies), assumedPython)
	}
	r.projects[key] = project
	return project
}

func (r *Reader) file(dir, name string) []byte {
	name = path.Join(dir, name)
	if name == ".." || strings.HasPrefix(name, "../") {
		return nil
	}
	content, known := r.contents[name]
	if !known {
		content = r.read(name)
		if content != nil {
			content = []byte(source.Decode(content))
		}
		r.contents[name] = content
	}
	return content
}

// upwards yields dir and each folder above it.
func upwards(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := dir; yield(at) && at != path.Dir(at); {
			at = path.Dir(at)
		}
	}
}

// goModule reads the nearest go.mod. Only direct requirements count as declared.
func (r *Reader) goModule(dir string, dependencies map[string]bool) Version {
	for dir := range upwards(dir) {
		content := r.file(dir, "go.mod")
		if content == nil {
			continue
		}
		version := Version{1, 16}
		block := "" // what Go assumes with no go line
		for line := range strings.Lines(string(content)) {
			line, comment, _ := strings.Cut(line, "//")
			fields := strings.Fields(block + " " + strings.ReplaceAll(line, "(", " ("))
			switch {
			case len(fields) < 2:
			case fields[1] == "(":
				block = fields[0]
			case fields[1] == ")":
				block = ""
			case fields[0] == "go":
				version = ParseVersion(fields[1])
			case fields[0] == "require" && !strings.Contains(comment, "indirect"):
				dependencies[strings.Trim(fields[1], `"`)] = true
			}
		}
		return version
	}
	return Version{}
}
