package minimal

import (
	_ "embed" // for the tables
	"slices"

	"gitgm/gates/internal/code/language"
)

// dialect is what the gate knows of one language: how to bring its code into a form, and what could replace that code.
type dialect struct {
	catalog func() catalog
	// rewrites bring simple statements to the common spelling. Each is tried once, in order.
	rewrites []rewrite
	// loops bind the index, the value or both. keyLoops, which may be nil, go over an object's keys.
	loops, keyLoops *shapes
	// lookupTable names the language's own kind of table, in a message.
	lookupTable string

	typed                bool // every variable has a type that says what collection or number it is
	braceOpensBlock      bool // where a value may stand, unless it is in brackets
	conditionalOperator  bool // it has "a ? b : c"
	loopVariableOutlives bool // the code after a loop can read its variable
}

// dialects holds the languages whose functions the gate judges. A language needs no entry: the gate passes over its functions.
var dialects = map[*language.Language]*dialect{
	language.Go: {
		catalog: loadCatalog(goTable),
		rewrites: slices.Concat(
			[]rewrite{{shapesOf("var $a = $E"), "$a = $E"}, {shapesOf("var $a $E"), "$a = zero"}, dropType},
			arithmetic,
		),
		loops:       shapesOf("$i = range len($ES)", "[[$i, $v | $i]] = range $ES", "$i = $from; $i < len($ES); $i++"),
		lookupTable: "a map",
		typed:       true, braceOpensBlock: true,
	},
	language.Python: {
		catalog: loadCatalog(pythonTable),
		rewrites: slices.Concat(
			[]rewrite{dropType},
			arithmetic,
			[]rewrite{{shapesOf("return $A if $C else $B"), returnEither}},
		),
		loops:                shapesOf("$i, $v in enumerate($S)", "$i in range([[$from, | ]] len($S))", "$EV in $ES"),
		lookupTable:          "a dict",
		loopVariableOutlives: true,
	},
	language.JavaScript: script.withTable("an object or a Map"),
	language.TypeScript: script.withTable("a Record or a Map"),
}

var script = dialect{
	catalog: loadCatalog(scriptTable),
	rewrites: slices.Concat(
		[]rewrite{
			{shapesOf("[[const | let | var]] $E"), "$E"},
			dropType,
			{shapesOf("$a = $E as $_"), "$a = $E"},
			{shapesOf("return $A as $_"), "return $A"},
			{shapesOf("$a = new $b < $_ > ( )"), "$a = new $b ( )"},
		},
		arithmetic,
		[]rewrite{{shapesOf("return $C ? $A : $B"), returnEither}},
	),
	loops: shapesOf("[[const | let | var]] $EV of $ES",
		"[[let | var]] $i = $from[[; $i < $S.length | , $n = $S.length; $i < $n]]; [[$i++ | ++$i | $i += 1]]"),
	keyLoops:        shapesOf("[[const | let | var]] $i in $ES"),
	braceOpensBlock: true, conditionalOperator: true,
}

// withTable returns a copy of the dialect with another name for its kind of table.
func (d dialect) withTable(lookupTable string) *dialect {
	d.lookupTable = lookupTable
	return &d
}

// rewrite gives a statement of one shape another spelling.
type rewrite struct {
	from *shapes
	to   string
}

const returnEither = "if $C { return $A ; } return $B"

var (
	dropType   = rewrite{shapesOf("$a : $_ = $E"), "$a = $E"}
	arithmetic = []rewrite{
		{shapesOf("[[$a++ | ++$a]]"), "$a += 1"},
		{shapesOf("$a = $a + $E"), "$a += $E"},
		{shapesOf("$a = $a * $B"), "$a *= $B"},
	}
)

var (
	//go:embed tables/go.yml
	goTable []byte
	//go:embed tables/javascript.yml
	scriptTable []byte
	//go:embed tables/python.yml
	pythonTable []byte
)
