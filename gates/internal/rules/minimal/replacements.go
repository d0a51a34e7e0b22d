package minimal

import (
	"slices"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"gitgm/gates/internal/code/manifest"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
)

// catalog holds what one language and its libraries offer. The first row that fits wins.
type catalog struct {
	Functions []*replacement // each stands for a whole function
	Pipelines []*replacement // each stands for a variable and the loop that fills it
}

// replacement is something ready-made, with the ways to tell code that writes it again.
type replacement struct {
	Use   string
	Since string   // the first version of the language that has it
	From  []string // the dependencies that offer it; none for the standard library
	// Shapes know the code whatever its name. Over is the kind of collection that $S must be.
	Shapes []string
	Over   string
	// Names know a function by its name, in lower case and without underscores. Its body
	// must also hold each of Needs, where "a|b" is either word.
	Names []string
	Needs []string

	shapes *shapes
}

func loadCatalog(table []byte) func() catalog {
	return sync.OnceValue(func() (c catalog) {
		if err := yaml.Unmarshal(table, &c); err != nil {
			panic(err) // the tables are part of the program
		}
		for _, r := range slices.Concat(c.Functions, c.Pipelines) {
			r.shapes = shapesOf(r.Shapes...)
		}
		return c
	})
}

// offeredBy returns who offers the replacement to this project, if anyone does.
func (r *replacement) offeredBy(project manifest.Project) (string, bool) {
	if project.Version.Before(manifest.ParseVersion(r.Since)) {
		return "", false
	}
	for _, dependency := range r.From {
		if project.Dependencies[dependency] {
			return dependency, true
		}
	}
	return "the standard library", r.From == nil
}

// fits matches the shapes, and returns the replacement in the code's own words.
func (r *replacement) fits(f *function, code form) (string, bool) {
	bound := r.shapes.match(code)
	if bound == nil || !bound.standsAlone() || !f.suits(r.Over, bound) {
		return "", false
	}
	if body := bound["$E"]; body != nil && body[0].text == "{" && f.dialect.braceOpensBlock {
		bound["$E"] = form{{written: "(" + body.String() + ")"}} // an object, not a block
	}
	use := bound.spell(r.Use)
	return use, len(use) <= longestReplacement && !strings.Contains(use, "\n")
}

// longestReplacement is in bytes. An expression that takes more than a line reads no better than the loop.
const longestReplacement = 120

// longestHelper is the most tokens that a function known by its name may have. A longer one does more.
const longestHelper = 220

// named reports whether the function has the replacement's name and its workings.
func (r *replacement) named(f *function, names []string) bool {
	if f.Owner != "" || !slices.ContainsFunc(r.Names, func(name string) bool { return slices.Contains(names, name) }) {
		return false
	}
	if r.Over == list && (len(f.Params) == 0 || f.kindOf(form{{text: f.Params[0].Name}}) != list) {
		return false
	}
	used, _, _ := strings.Cut(r.Use, "(")
	if slices.ContainsFunc(f.Calls, func(call string) bool { return call != f.Name && lastName(call) == lastName(used) }) {
		return false
	}
	body := wordsOf(f.file, f.BodyRange())
	return !slices.ContainsFunc(r.Needs, func(need string) bool {
		interpolates := func(w word) bool { return w.kind == source.String && strings.Contains(w.text, "{"+need+"(") }
		return !body.has(strings.Split(strings.ReplaceAll(need, "$self", f.Name), "|")...) && !slices.ContainsFunc(body, interpolates)
	})
}

// fillers add nothing to a helper's name.
var fillers = strings.Fields("my custom simple manual helper util fn func function array arr list items slice object obj value values string strings str ints")

// namesOf spells a function's name as the catalog would: whole, and without its fillers.
func namesOf(name string) []string {
	parts := words.Split(name)
	whole := strings.Join(parts, "")
	return []string{whole, strings.Join(slices.DeleteFunc(parts, func(part string) bool { return slices.Contains(fillers, part) }), "")}
}

func lastName(qualified string) string { return qualified[strings.LastIndexAny(qualified, ". @")+1:] }

// What a replacement may work over, besides a named type.
const (
	list      = "list"
	mapping   = "map"
	number    = "number"    // $A is one, as far as its type says
	parameter = "parameter" // $x is the only one
	iterable  = "iterable"  // a script can loop over it, but it lacks the methods of an array
)

// suits reports whether the matched code works over what the replacement needs.
func (f *function) suits(over string, bound bindings) bool {
	switch over {
	case "":
		return true
	case parameter:
		return len(f.Params) == 1 && f.Params[0].Name == bound["$x"].String() && f.Owner == ""
	case number:
		declared := f.declaredType(bound["$A"].String())
		mayBeNumber := declared == "" || declared == number
		return declared == "float64" || !f.dialect.typed && mayBeNumber
	}
	kind := f.kindOf(bound["$S"])
	if kind == iterable && over == list && !f.project().Version.Before(manifest.Version{2015}) {
		bound["$S"] = form{{written: "[..." + bound["$S"].String() + "]"}}
		return true
	}
	return kind == over
}

// kindOf tells what a collection is, from its declaration.
func (f *function) kindOf(collection form) string {
	name := collection[len(collection)-1].text
	declared := f.declaredType(name)
	if !f.dialect.typed {
		isView := name == ")" && collection.has("values", "keys", "entries", "matchAll", "querySelectorAll") && !collection.has("Object")
		isNodes := name == "childNodes" || name == "classList"
		if isView || isNodes || !mayBeArray(declared) {
			return iterable
		}
		return list
	}
	switch {
	case strings.HasPrefix(declared, "[]"), strings.HasPrefix(declared, "..."):
		return list
	case strings.HasPrefix(declared, "map["):
		return mapping
	}
	return declared
}

func mayBeArray(declared string) bool {
	return slices.Contains([]string{"", "string", "any"}, declared) || strings.HasSuffix(declared, "]") || strings.Contains(declared, "Array")
}

// declaredType returns the type of a parameter, or the start of that of a field or variable in the file.
func (f *function) declaredType(name string) string {
	for _, param := range f.Params {
		if param.Name != name {
			continue
		}
		signature := f.file.Spell(source.Range{From: f.Start, To: f.BodyStart})
		if _, constraint, generic := strings.Cut(signature, param.Type+" ~"); generic && f.dialect.typed {
			return constraint
		}
		return param.Type
	}
	tokens := f.file.Tokens
	for i := 0; i+3 < len(tokens); i++ {
		if tokens[i].Text != name {
			continue
		}
		switch next := tokens[i+1].Text + tokens[i+2].Text; next {
		case "[]", "map[":
			return next
		case "=new":
			return tokens[i+3].Text
		case ":Set", ":Map":
			return tokens[i+2].Text
		}
	}
	return ""
}
