package apart

// The wording of comments. For the form of a phrase, see sentence.match.

// claim is what a phrase says of the code.
type claim int

const (
	isAlike    claim = iota // it works like other code
	isMirrored              // it was written to follow other code
	isKept                  // it must change along with other code
	isCopied                // it was taken from other code
	isTwice                 // it is a second instance, in a word that is seldom used of data
)

// cues are the phrases that make each claim.
var cues = [...][]string{
	isTwice: {
		"duplicated|duplication", "duplicate|dup|dupe of|from", "vendored|vendors",
		"copy-pasted|copy-paste|copy/pasted|copypasta|cribbed", "copy pasted|paste",
		"ported|backported ~ from", "port|backport of", "inlined from|here|copy|version", "inline copy|version",
		"re-implemented|reimplemented|re-implementation|reimplementation", "redeclared|re-declared|redefined here|locally",
		"intentional|intentionally|deliberate|deliberately duplicate|duplicates",
	},
	isCopied: {
		"copied|inlined|replicated|forked|restated", "repeated here|from",
		"duplicates|duplicate|duplicating ~ logic|code|helper|function|implementation|here",
		"copy|copies|clone|fork|replica of", "local|private|own|verbatim|separate|standalone|second|intentional|deliberate copy|copies",
		"adapted|borrowed|lifted|taken|stolen ~ from", "re-implements|reimplements|reimplement|re-implement", "kept|defined local|locally|inline",
	},
	isKept: {
		"keep|kept|stay|stays|remain|remains " + inStep, "keep this|it|them|both|these " + inStep,
		"keep ~ two|copies|implementations|functions|function|helper|logic|code|file|files " + inStep,
		"keep|kept|stay|remain " + equal, "keep this|it|them|both|these " + equal, "keep ~ identical|byte-identical",
		"update|change|edit|fix both", "also update|change", "if|when you change|modify|edit|update this",
	},
	isMirrored: {"mirrors|mirror|mirrored|replicates|duplicates", "copy from"},
	isAlike: {
		"mirroring|matches|duplicate|duplicating", "must|should match", "same ~ as", "identical|byte-identical|equivalent to", "twin|counterpart of|in|to",
	},
}

const (
	inStep = "in sync|lockstep|lock-step|step"
	equal  = "identical|aligned|synced|synchronized|byte-identical"
)

// motives say that a copy is meant, or why the code cannot be shared.
var motives = []string{
	"intentional|intentionally|deliberate|deliberately|purposely|purposefully|knowingly", "on purpose", "by design",
	"import|dependency|package|module cycle|cycles", "circular|cyclic|cyclical",
	"avoid|avoids|avoiding|without|no ~ import|imports|importing|dependency|dependencies|dep|depending|coupling|exporting|pulling",
	"cannot|can't|not|never|doesn't|don't ~ import|imported|importable|depend|exported|share|shared",
	"than|of importing|imported|shared|sharing|exporting|exported|depending",
	"standalone|stand-alone|self-contained|dependency-free|unexported|decoupled|independent|independently",
}

// docMotives give any reason at all. In a function's body, they are mostly about a value.
var docMotives = []string{"here because|instead|rather", "here to avoid|keep|break"}

const (
	// codeNouns show that a sentence is about code.
	codeNouns list = "function functions func fn method methods helper helpers logic implementation impl routine algorithm package crate utility utilities"
	// selfNouns do so only as its subject: "this file is copied", but "copied from the last file".
	selfNouns list = "code file module script class parser predicate version"
	// fillers may stand between the start of a clause and a cue whose subject is the function itself.
	fillers list = `note nb important warning n.b this these it they we i is are was were be been has have a an the our its of
		must should needs need to please always also now just simply all both here below following that which
		intentionally deliberately purposely purposefully knowingly intentional deliberate mostly largely partly partially originally
		essentially basically directly exactly loosely closely heavily slightly nearly almost manually
		local private small tiny minimal simplified trimmed modified exact direct faithful verbatim near straight thin own
		standalone self-contained inline inlined internal kept keep keeps sync async go python rust js typescript`
	// negations turn the cue that follows them.
	negations list = "not never no don't doesn't isn't aren't shouldn't without avoid avoids avoiding prevent prevents instead rather than stop would"
	// dataWords show that what is copied or kept in step is a value.
	dataWords list = `mutate mutates mutated mutating mutation mutations aliasing defensive defensively deep shallow snapshot
		slice buffer bytes rows entries disk clipboard`
	// dataVerbs take a value as their object.
	dataVerbs list = "return returns returning make makes making create creates take takes get gets store stores remove removes drop drops skip skips filter filters"
	// pastWords tell of a duplicate that is gone.
	pastWords list = "previously formerly consolidates consolidated centralizes centralises replaces unifies eliminates"
	// taskWords open a note of work to do, and mergeWords make that work the copy's removal.
	taskWords  list = "todo fixme"
	mergeWords list = "remove delete dedupe dedup deduplicate de-duplicate consolidate merge unify extract share shared refactor move reuse replace"
	// unitNouns make a plain word beside them the name of some code.
	unitNouns list = "package pkg module crate script helper function"
	// participles are cues that an article turns into adjectives, as in "an inlined export".
	participles list = "duplicated copied inlined forked vendored mirrored replicated"
	// pronouns make the function the subject of a later clause.
	pronouns list = "this these it we"
	articles list = "a an the its their this that each one another"
)

var (
	// homonyms hold a cue's word in another sense.
	homonyms = []string{"host|hostname|address and|or port", "duplicates in|are|from|of|within|across|by"}
	// pairPhrases speak of a function and its copy, and so do barePhrases if nothing follows them.
	pairPhrases = []string{"keep them|both|these in|identical|aligned", "keep ~ two|copies|implementations|functions in|identical|aligned"}
	barePhrases = []string{"keep|kept|stay in sync|lockstep", "keep this in sync|lockstep", "update|change both"}
)

// lintMarks silence another tool's finding of duplicates. They are in lower case, without spaces.
var lintMarks = []string{
	"duplicate-code", "r0801", "noinspectionduplicat", "no-identical-functions", "jscpd:ignore-start", "cpd-off",
}

// lintRegions are the marks that hold until another ends them, or else to the end of the file.
var lintRegions = []struct{ start, end string }{
	{"jscpd:ignore-start", "jscpd:ignore-end"},
	{"cpd-off", "cpd-on"},
	{"duplicate-code", "pylint:enable"},
	{"r0801", "pylint:enable"},
}

// lintAnnotations are the arguments of SuppressWarnings and its kin that do so.
const lintAnnotations list = "Duplicates DuplicatedCode CPD-START"
