package planpath

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"gitgm/prd/braces"
	"gitgm/prd/internal/glob"
	"gitgm/prd/lazy"
)

// AnyFolder starts the pattern for a file that a text names with no folder.
const AnyFolder = "**/"

var (
	// placeholder is a part of a name that the author left open: <date>, {name}, ${NAME}.
	placeholder = lazy.Pattern(`<[^<>]*>|\$?\{[^{},]*\}`)
	// mangledName is __tests__ or __init__.py, once a formatter has taken it for bold text.
	mangledName = lazy.Pattern(`(^|/)\*\*([a-z]+)\*\*(/|\.py)`)
	// hostName starts a URL that has no scheme, or the name of a Go package.
	hostName = lazy.Pattern(`^(?:localhost|(?:[a-z0-9-]+\.)+(?:com|org|net|io|dev|in|ai|co|app|me|land))$`)
	// anyExtension is one that is not in the table, and may be one all the same.
	anyExtension = lazy.Pattern(`^\.[a-z][a-z0-9]{0,9}$`)
	dotFile      = lazy.Pattern(`^\.(?:env(?:\.[\w.-]+)?|[a-z]+(?:rc|ignore)(?:\.[a-z]+)?|[a-z]+-versions?|editorconfig|gitkeep|gitmodules|htaccess|[\w.-]+\.(?:ya?ml|json|toml))$`)
)

var spellings = strings.NewReplacer(`\`, "/", ", ", ",", "…", "...")

// mayBePath is quick, and spares most words and sentences a closer look.
func (t token) mayBePath() bool {
	hasLooks := strings.ContainsAny(t.text, `./\`) || slices.Contains(namedFiles, strings.Trim(t.text, "*"))
	return hasLooks && len(t.text) > 1 && len(t.text) <= glob.MaxLength
}

// patternsOf returns the patterns that a token stands for, from the repository's root, or nil if it is no path.
// isExpected is set where the sentence calls for a path, so that less is asked of its looks.
func patternsOf(t token, isExpected bool) []string {
	if !t.mayBePath() {
		return nil
	}
	name := withoutEmphasis(spellings.Replace(t.text))
	if strings.ContainsAny(name, "<{") {
		name = placeholder().ReplaceAllString(name, "*")
	}
	name = fromRoot(name)
	first, rest, hasFolder := strings.Cut(name, "/")
	switch {
	case !strings.ContainsFunc(name, unicode.IsLetter), strings.Contains(name, "/:"), strings.Contains(first, "@"), hostName().MatchString(first):
		return nil
	case !hasFolder && (!isKnownFile(name) || isLookalike(name, t)):
		return nil
	case !hasFolder:
		name = AnyFolder + name
	case isKnownFile(first) && !strings.Contains(rest, "/"): // "a.go/b.go"
		t.text = first
		both := patternsOf(t, false)
		t.text = rest
		return append(both, patternsOf(t, false)...)
	case isFolder(name, t, isExpected):
		name = strings.TrimSuffix(name, "/") + "/"
	case !isFileInFolder(name, t, isExpected):
		return nil
	}
	return writtenOut(name)
}

// withoutEmphasis takes off Markdown's stars and strokes, and leaves those of a glob.
func withoutEmphasis(name string) string {
	name = strings.TrimPrefix(strings.TrimRight(name, "~-"), "~~")
	if strings.Contains(name, "**") {
		name = mangledName().ReplaceAllString(name, "${1}__${2}__${3}")
	}
	if !strings.HasPrefix(name, "**/") {
		name = strings.TrimPrefix(name, "**")
	}
	if !strings.HasSuffix(name, "/**") {
		name = strings.TrimSuffix(name, "**")
	}
	for _, mark := range []string{"*", "_"} {
		if bare, found := strings.CutSuffix(name, mark); found && hasKnownExtension(bare) {
			name = strings.TrimPrefix(bare, mark)
		}
	}
	return name
}

// fromRoot rewrites a path that starts somewhere else than at the repository's root. It returns "" for one that is not in the repository.
func fromRoot(name string) string {
	first, rest, hasFolder := strings.Cut(name, "/")
	switch {
	case !hasFolder:
		return name
	case first == "." && !strings.HasPrefix(rest, ".."):
		return strings.TrimLeft(rest, "/")
	case first == "@", strings.Trim(first, ".") == "" && first != "":
		// An import's alias, or a path from a folder that is not named.
		for strings.HasPrefix(rest, "../") {
			rest = rest[len("../"):]
		}
		return AnyFolder + rest
	case strings.HasPrefix(first, "$"):
		return ""
	case IsOutside(name):
		return tailInProject(first, strings.Split(rest, "/"))
	}
	return name
}

// tailInProject reads an absolute path. One of the author's machine starts at the first folder that projects usually have.
// Any other may be a route or a file of the system, so it must look like a source file.
func tailInProject(root string, names []string) string {
	skipped, isMachine := machineFolders[names[0]]
	if root != "" && !isMachine {
		isMachine = !strings.HasPrefix(names[0], ".") // ~/.config
		skipped = 1
	}
	base := names[len(names)-1]
	if !isMachine {
		switch {
		case !isKnownFile(base), slices.Contains(systemFolders, names[0]), root != "":
			return ""
		case slices.Contains(sourceFolders, names[0]):
			return strings.Join(names, "/")
		case slices.Contains(servedExtensions, strings.TrimPrefix(path.Ext(base), ".")):
			return ""
		}
		return AnyFolder + strings.Join(names, "/")
	}
	names = names[min(skipped, len(names)):]
	if at := slices.IndexFunc(names, func(name string) bool { return slices.Contains(sourceFolders, name) }); at >= 0 {
		return strings.Join(names[at:], "/")
	}
	if len(names) == 0 || strings.HasPrefix(names[0], ".") && len(names) > 1 {
		return ""
	}
	return base
}

func hasKnownExtension(name string) bool {
	return slices.Contains(extensions, strings.TrimPrefix(path.Ext(name), "."))
}

// isKnownFile reports whether a name is that of a file with no folder to show it.
func isKnownFile(name string) bool {
	switch {
	case strings.HasPrefix(name, "."):
		return IsBareFile(name) || dotFile().MatchString(name)
	case strings.HasSuffix(name, "}"): // a.{c,h}
		choices, _ := braces.Expand(name, braces.NoEscapes)
		return len(choices) > 0 && hasKnownExtension(choices[0])
	}
	stem, _, _ := strings.Cut(name, ".")
	return hasKnownExtension(name) || slices.Contains(namedFiles, name) || stem == "Dockerfile"
}

// isLookalike picks Node.js, res.json and a call such as db.sql().
func isLookalike(name string, t token) bool {
	stem, extension, _ := strings.Cut(strings.ToLower(name), ".")
	isCall := t.next == '(' && (t.span > 0 || extension == "json")
	return isCall || extension == "js" && slices.Contains(products, stem) || extension == "json" && slices.Contains(receivers, stem)
}

// isFolder tells src/auth from and/or, and docs/ from the start of "API/服务".
func isFolder(name string, t token, isExpected bool) bool {
	first, _, _ := strings.Cut(name, "/")
	if strings.HasSuffix(name, "/") {
		return !isUnspaced(t.next) || slices.Contains(sourceFolders, first)
	}
	base := path.Base(name)
	isPlain := !strings.ContainsAny(base, ".*") && !isKnownFile(base)
	return isPlain && slices.Contains(sourceFolders, first) && (t.span > 0 || isExpected)
}

func isFileInFolder(name string, t token, isExpected bool) bool {
	first, _, _ := strings.Cut(name, "/")
	base := path.Base(name)
	isInProject := slices.Contains(sourceFolders, first)
	isDeep := strings.Count(name, "/") > 1
	if isKnownFile(base) || hasKnownExtension(base) {
		return isInProject || !isLookalike(base, token{}) || isDeep && base == strings.ToLower(base) // "React/Next.js"
	}
	if strings.HasPrefix(base, "*") || strings.HasSuffix(base, "*") {
		return true
	}
	isMember := strings.Contains(strings.TrimPrefix(first, "."), ".") && first == strings.ToLower(first) // "req.body/req.query"
	return anyExtension().MatchString(path.Ext(base)) && !isMember && (isInProject || isExpected || isDeep && t.span > 0)
}

// writtenOut returns a pattern's choices one by one, and none of a bad pattern: a text is not at fault for what was taken for a path.
func writtenOut(pattern string) []string {
	const most = 32
	pattern = strings.ReplaceAll(pattern, "/.../", "/**/")
	choices, err := braces.Expand(pattern, braces.NoEscapes)
	if err != nil || len(choices) > most {
		return nil
	}
	var patterns []string
	for _, choice := range choices {
		clean := path.Clean(choice)
		if strings.HasSuffix(choice, "/") {
			clean += "/"
		}
		if !IsOutside(clean) && clean != "./" && len(clean) <= glob.MaxLength {
			patterns = append(patterns, clean)
		}
	}
	return patterns
}
