package source

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/paths"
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
		for _, reference := range meanings(f.Language.Modules.Paths, imported) {
			reference.Line = imported.Line
			found = append(found, reference)
		}
	}
	return append(found, inclusions(f, name)...)
}

// scriptAlias matches the usual names for a project's own root.
var scriptAlias = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([@~#]/?|\$|/)`) })

// shellFolder matches what a script puts before a file's name to find its own folder.
var shellFolder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^.*[$)}][^/]*/`) })

// meanings lists what one import may lead to.
func meanings(style language.PathStyle, imported Import) []Reference {
	written := imported.Path
	switch style {
	case language.ModulePath:
		return []Reference{{Path: written, Package: true}}
	case language.RelativePath:
		written, _, _ = strings.Cut(written, "?")
		if strings.HasPrefix(written, ".") {
			return []Reference{{Path: written, Relative: true}}
		}
		// A bare name is an installed package's.
		if !strings.Contains(written, "/") {
			return nil
		}
		return []Reference{{Path: scriptAlias().ReplaceAllString(written, "")}}
	case language.DottedModule:
		module := strings.TrimLeft(written, ".")
		dots := len(written) - len(module)
		module = path.Join(strings.Repeat("../", max(dots-1, 0)), strings.ReplaceAll(module, ".", "/"))
		return []Reference{{Path: module, Relative: dots > 0}, {Path: path.Join(module, imported.Member), Relative: dots > 0}}
	case language.ClassPath:
		owner := strings.ReplaceAll(written, ".", "/")
		return []Reference{{Path: owner, Package: imported.Member == "*"}, {Path: path.Join(owner, imported.Member)}}
	case language.NamespacePath:
		class := path.Join(strings.ReplaceAll(written, `\`, "/"), imported.Member)
		// An autoloader maps the first part of a namespace to a folder of another name.
		_, rest, _ := strings.Cut(class, "/")
		return []Reference{{Path: class}, {Path: rest}}
	case language.FilePath:
		return []Reference{{Path: shellFolder().ReplaceAllString(written, "")}}
	}
	return nil
}

// inclusions finds the files that are taken in by other means than an import.
func inclusions(f *File, name string) []Reference {
	var found []Reference
	for i, token := range f.Tokens {
		line := int(token.Line)
		if token.Text == f.Language.Modules.FileKeyword && TextAt(f.Tokens, i+2) == ";" {
			module := TextAt(f.Tokens, i+1)
			own := paths.Stem(name)
			found = append(found, Reference{Path: module, Relative: true, Line: line}, Reference{Path: own + "/" + module, Relative: true, Line: line})
		}
		if token.Kind == String && followsIncluder(f, i) {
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

func followsIncluder(f *File, i int) bool {
	const reach = 4 // require ( __DIR__ . 'x'
	for _, before := range f.Tokens[max(0, i-reach):i] {
		if before.Line == f.Tokens[i].Line && slices.Contains(f.Language.Modules.Includers, strings.TrimSuffix(before.Text, "!")) {
			return true
		}
	}
	return false
}
