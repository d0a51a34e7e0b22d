package golang

import (
	"go/ast"
	"go/build/constraint"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
)

// The usual system and processor come first.
var (
	systems = []string{
		"linux", "darwin", "windows", "aix", "android", "dragonfly", "freebsd", "hurd", "illumos", "ios", "js",
		"nacl", "netbsd", "openbsd", "plan9", "solaris", "wasip1", "zos",
	}
	processors = []string{
		"amd64", "arm64", "386", "arm", "loong64", "mips", "mipsle", "mips64", "mips64le", "ppc64", "ppc64le",
		"riscv64", "s390x", "amd64p32", "arm64be", "armbe", "mips64p32", "mips64p32le", "ppc", "riscv", "s390", "sparc", "sparc64", "wasm",
	}
	notUnix = []string{"windows", "js", "plan9", "wasip1", "zos"}
	// neverGiven are the tags that nobody gives with -tags.
	neverGiven = []string{"cgo", "gccgo", "ignore"}
	// parentSystems have their files built for another system too.
	parentSystems = [][2]string{{"android", "linux"}, {"ios", "darwin"}, {"illumos", "solaris"}}
)

// processorsOf leaves out the rare ports, as files for two platforms that never meet may declare one name.
func processorsOf(system string) []string {
	switch system {
	case "linux":
		return processors[:len(processors)-1]
	case "js", "wasip1":
		return []string{"wasm"}
	case "aix":
		return []string{"ppc64"}
	case "zos":
		return []string{"s390x"}
	}
	return processors[:4]
}

// constraintOf gives all that decides whether a file is built, as the expression of a //go:build line. Most files have none.
func constraintOf(file *checker.File, syntax *ast.File) string {
	var terms []string
	if written := writtenConstraint(file.Text); written != nil {
		terms = append(terms, "("+written.String()+")")
	}
	stem, _, _ := strings.Cut(path.Base(file.Path), ".")
	suffixes := strings.Split(strings.TrimSuffix(stem, "_test"), "_")[1:]
	for _, known := range [][]string{processors, systems} {
		last := len(suffixes) - 1
		if last >= 0 && slices.Contains(known, suffixes[last]) {
			terms = append(terms, suffixes[last])
			suffixes = suffixes[:last]
		}
	}
	if slices.ContainsFunc(syntax.Imports, func(spec *ast.ImportSpec) bool { return importPath(spec) == "C" }) {
		terms = append(terms, "cgo")
	}
	return strings.Join(terms, " && ")
}

func writtenConstraint(text string) constraint.Expr {
	var old constraint.Expr // from "// +build" lines, which a //go:build line overrides
	for {
		text = strings.TrimLeft(text, " \t\n")
		if !strings.HasPrefix(text, "/") {
			return old
		}
		comment := text[:tokenSize(text)]
		text = text[len(comment):]
		written, err := constraint.Parse(comment)
		switch {
		case err != nil: // it is some other comment
		case constraint.IsGoBuild(comment):
			return written
		case old == nil:
			old = written
		default:
			old = &constraint.AndExpr{X: old, Y: written}
		}
	}
}

// setting is one way to run the go command.
type setting struct {
	system, processor string
	tags              []string
}

func (s setting) has(tag string) bool {
	switch {
	case tag == "unix":
		return !slices.Contains(notUnix, s.system)
	case tag == "gc" || strings.HasPrefix(tag, "go1."):
		return true
	}
	return tag == s.system || tag == s.processor || slices.Contains(s.tags, tag) || slices.Contains(parentSystems, [2]string{s.system, tag})
}

// company says when another file is built together with one.
type company int

const (
	never company = iota
	sometimes
	usually
)

// build is the ways in which the files of one constraint are built: on any platform that it allows, with no tag that it does not name.
type build struct {
	constraint string
	// settings has the usual one first.
	settings []setting
	known    map[string]company
}

type buildKey string

// mostTags bounds the sets of tags that are tried.
const mostTags = 5

func buildFor(tree *checker.Tree, written string) *build {
	return checker.Remember(tree, buildKey(written), func() *build {
		b := &build{constraint: written, known: map[string]company{}}
		expression := parseConstraint(written)
		tagSets := [][]string{{"cgo"}, nil}
		tags := ownTags(expression)
		for _, tag := range tags[:min(len(tags), mostTags)] {
			for _, set := range tagSets {
				tagSets = append(tagSets, append(slices.Clone(set), tag))
			}
		}
		for _, set := range tagSets {
			for _, system := range systems {
				for _, processor := range processorsOf(system) {
					tried := setting{system, processor, set}
					if expression.Eval(tried.has) {
						b.settings = append(b.settings, tried)
					}
				}
			}
		}
		return b
	})
}

// parseConstraint takes an empty constraint for one that always holds.
func parseConstraint(written string) constraint.Expr {
	expression, err := constraint.Parse("//go:build " + written)
	if err != nil {
		return &constraint.TagExpr{Tag: "gc"}
	}
	return expression
}

// ownTags lists the tags that a user would give with -tags.
func ownTags(expression constraint.Expr) []string {
	var tags []string
	expression.Eval(func(tag string) bool {
		isPlatform := slices.Contains(systems, tag) || slices.Contains(processors, tag) || setting{}.has(tag)
		if !isPlatform && !slices.Contains(neverGiven, tag) && !slices.Contains(tags, tag) {
			tags = append(tags, tag)
		}
		return false
	})
	return tags
}

func (b *build) with(other string) company {
	if other == "" {
		return usually
	}
	found, isKnown := b.known[other]
	if isKnown {
		return found
	}
	expression := parseConstraint(other)
	first := slices.IndexFunc(b.settings, func(s setting) bool { return expression.Eval(s.has) })
	if first == 0 {
		found = usually
	} else if first > 0 {
		found = sometimes
	}
	b.known[other] = found
	return found
}
