package source

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Reference is a file or a package that source code asks for, as a slash-separated path that may lack its extension.
type Reference struct {
	Path string
	// Relative is set when Path starts at the file's own folder, and not at a root that only the build knows.
	Relative bool
	// Package is set when Path is a folder, all of whose code is meant.
	Package bool
	Line    int
}

// References lists the places that a file's imports may mean. Name is the file's own path.
func (f *File) References(name string) []Reference {
	var found []Reference
	for _, imported := range f.Imports {
		for _, reference := range f.meanings(imported) {
			reference.Line = imported.Line
			found = append(found, reference)
		}
	}
	return append(found, f.inclusions(name)...)
}

// scriptAlias matches the usual names for a project's own root.
var scriptAlias = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([@~#]/?|\$|/)`) })

// shellFolder matches what a script puts before a file's name to find its own folder.
var shellFolder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^.*[$)}][^/]*/`) })

func (f *File) meanings(imported Import) []Reference {
	written := imported.Path
	switch f.Language {
	case Go:
		return []Reference{{Path: written, Package: true}}
	case JavaScript, TypeScript:
		written, _, _ = strings.Cut(written, "?")
		if strings.HasPrefix(written, ".") {
			return []Reference{{Path: written, Relative: true}}
		}
		// A bare name is an installed package's.
		if !strings.Contains(written, "/") {
			return nil
		}
		return []Reference{{Path: scriptAlias().ReplaceAllString(written, "")}}
	case Python:
		module := strings.TrimLeft(written, ".")
		dots := len(written) - len(module)
		module = path.Join(strings.Repeat("../", max(dots-1, 0)), strings.ReplaceAll(module, ".", "/"))
		return []Reference{{Path: module, Relative: dots > 0}, {Path: path.Join(module, imported.Member), Relative: dots > 0}}
	case Java, Kotlin:
		owner := strings.ReplaceAll(written, ".", "/")
		return []Reference{{Path: owner, Package: imported.Member == "*"}, {Path: path.Join(owner, imported.Member)}}
	case PHP:
		class := path.Join(strings.ReplaceAll(written, `\`, "/"), imported.Member)
		// An autoloader maps the first part of a namespace to a folder of another name.
		_, rest, _ := strings.Cut(class, "/")
		return []Reference{{Path: class}, {Path: rest}}
	case C, CPP, Ruby, Shell:
		return []Reference{{Path: shellFolder().ReplaceAllString(written, "")}}
	}
	return nil
}

// includers are the words before a string that names a file to take in whole.
var includers = map[Language][]string{
	Rust: {"include", "include_str", "include_bytes"},
	PHP:  {"require", "require_once", "include", "include_once"},
}

// inclusions finds the files that are taken in by other means than an import.
func (f *File) inclusions(name string) []Reference {
	var found []Reference
	for i, token := range f.Tokens {
		line := int(token.Line)
		if f.Language == Rust && token.Text == "mod" && TextAt(f.Tokens, i+2) == ";" {
			module := TextAt(f.Tokens, i+1)
			own := strings.TrimSuffix(path.Base(name), ".rs")
			found = append(found, Reference{Path: module, Relative: true, Line: line}, Reference{Path: own + "/" + module, Relative: true, Line: line})
		}
		if token.Kind == String && f.followsIncluder(i) {
			found = append(found, Reference{Path: strings.TrimPrefix(Unquote(token.Text), "/"), Relative: true, Line: line})
		}
	}
	for _, comment := range f.Comments {
		if patterns, embeds := strings.CutPrefix(comment.Text, "//go:embed "); embeds {
			for pattern := range strings.FieldsSeq(patterns) {
				found = append(found, Reference{Path: strings.Trim(pattern, "\"`"), Relative: true, Line: int(comment.Line)})
			}
		}
	}
	return found
}

func (f *File) followsIncluder(i int) bool {
	const reach = 4 // require ( __DIR__ . 'x'
	for _, before := range f.Tokens[max(0, i-reach):i] {
		if before.Line == f.Tokens[i].Line && slices.Contains(includers[f.Language], strings.TrimSuffix(before.Text, "!")) {
			return true
		}
	}
	return false
}
