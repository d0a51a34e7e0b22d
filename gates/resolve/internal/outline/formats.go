package outline

import (
	"go/parser"
	"go/token"
	"path"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/mod/modfile"

	"gitgm/gates/internal/code/language"
	"gitgm/gitops/jsonc"
)

// Format is a kind of file that has an outline.
type Format struct {
	// Read fails for a text that it cannot follow. The text has LF at the ends of its lines.
	Read func(text string) (List, bool)
	// Parses is the verdict of the format's own parser, where there is one.
	Parses func(text string) bool
	// Collects is set if a file is only a collection, so that two that were made apart can be made one.
	Collects bool
}

var (
	changelogName = regexp.MustCompile(`^(change(s|log)|history|news|release[-_ ]?notes|releases|unreleased|whats[-_]?new)([-_.][\w.-]*)?$`)
	creditsName   = regexp.MustCompile(`^(authors|contributors|thanks)$`)
	// A package manager works these out as a whole, so that the sum of two need not be one that it would write.
	lockName = regexp.MustCompile(`[-.]lock\.(json|ya?ml)$|^npm-shrinkwrap\.json$`)
)

const textExtensions language.Words = ".md .markdown .mdx .rst .txt .adoc"

// Of tells a file's format by its path. It returns nil if it has none.
func Of(file string) *Format {
	name := strings.ToLower(path.Base(file))
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	isText := extension == "" || textExtensions.Has(extension)
	lang, isCode := language.Of(name)
	switch {
	case lockName.MatchString(name):
		return nil
	case lang == language.Go:
		return &Format{Read: codeReader(name, false), Parses: parsesAsGo, Collects: true}
	case isCode:
		return &Format{Read: codeReader(name, false), Collects: lang != language.Shell}
	case isText && changelogName.MatchString(stem):
		return &Format{Read: proseReader(true), Collects: true}
	case isText && creditsName.MatchString(stem):
		return &Format{Read: proseReader(true), Collects: true}
	}
	switch extension {
	case ".md", ".markdown", ".mdx", ".rst":
		return &Format{Read: proseReader(false)}
	case ".json", ".jsonc":
		return &Format{Read: codeReader("data.js", true), Parses: parsesAsJSON}
	case ".yml", ".yaml":
		return &Format{Read: readYAML, Parses: parsesAsYAML}
	case ".toml":
		return &Format{Read: readTOML, Parses: parsesAsTOML}
	}
	return lineFormat(strings.ToLower(file))
}

func parsesAsGo(text string) bool {
	_, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	return err == nil
}

func parsesAsJSON(text string) bool {
	_, err := jsonc.Parse(text + "\n")
	return err == nil
}

func parsesAsTOML(text string) bool {
	var value any
	return toml.Unmarshal([]byte(text), &value) == nil
}

func parsesAsGoMod(text string) bool {
	_, err := modfile.Parse("go.mod", []byte(text), nil)
	return err == nil
}
