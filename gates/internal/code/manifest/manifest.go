// Package manifest tells what a source file may use: the version of its
// language and the dependencies that its project declares.
package manifest

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"gitgm/gates/internal/code/language"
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
		v[i], _ = strconv.Atoi(rest[:end]) // a missing number is 0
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
	language *language.Language
}

// NewReader takes a function that returns a file of the repository, or nil if it has none such.
func NewReader(read func(path string) []byte) *Reader {
	return &Reader{read: read, contents: map[string][]byte{}, projects: map[projectKey]Project{}, options: map[string]compilerOptions{}}
}

// formats read the manifests above a folder. Each adds to dependencies, and returns the stated version or zero.
var formats = map[language.ManifestFormat]func(r *Reader, dir string, dependencies map[string]bool) Version{
	language.GoMod:       (*Reader).goModule,
	language.PackageJSON: (*Reader).nodeProject,
	language.TSConfig:    (*Reader).typeScriptProject,
	language.Pyproject:   (*Reader).pythonProject,
}

// For returns the project of a source file, by its slash-separated path from the root.
func (r *Reader) For(file string, lang *language.Language) Project {
	key := projectKey{path.Dir(file), lang}
	project, known := r.projects[key]
	if known {
		return project
	}
	project.Dependencies = map[string]bool{}
	if read, ok := formats[lang.Manifest.Format]; ok {
		project.Version = cmp.Or(read(r, key.dir, project.Dependencies), ParseVersion(lang.Manifest.AssumedVersion))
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
