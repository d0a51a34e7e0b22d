package verify

import (
	"regexp"
	"strings"
	"sync"
)

// wordList is words with a space on either side of each.
type wordList string

func (l wordList) has(word string) bool { return strings.Contains(string(l), " "+word+" ") }

// What a body is made of.
const (
	branching wordList = " if unless for while loop switch match case when try catch rescue guard ? && || and or "
	filler    wordList = " pass ... . : ; return "
	constant  wordList = " nil null none undefined nullptr true false ok some default new this self vec string empty" +
		" emptylist emptymap listof mapof resolve completedtask list dict array _ "
	failing wordList = " panic throw raise fail fatal fatalf fatalerror preconditionfailure assertionfailure abort assert die" +
		" error errors errorf err bail anyhow reject "
	raising  wordList = " raise throw panic fail return "
	speaking wordList = " echo print printf println fprintf fprintln puts log warn warning writeline "
	nothing  wordList = " None void Unit Void () Promise<void> NoReturn "
)

// What names say.
const (
	// declaring are the decorators of functions whose body never runs, or is known not to.
	declaring wordList = " abstractmethod abstractproperty abstractclassmethod abstractstaticmethod abstract overload singledispatch" +
		" singledispatchmethod available "
	standIn      wordList = " no nop null void dummy fake mock stub stubs discard empty silent disabled unimplemented unsupported ignore "
	abstract     wordList = " base abstract abc mixin interface interfaces protocol protocols "
	abstractBase wordList = " ABC ABCMeta Protocol Generic Interface abstract "
	hook         wordList = " on hook callback cb handler listener before after pre post default init setup teardown cleanup" +
		" close flush dispose shutdown assert use keep nop dummy ignore discard unused "
	platform wordList = " windows win win32 linux darwin unix posix wasm wasi plan9 freebsd openbsd netbsd solaris aix android ios "
)

type phrases struct {
	// complaint and promise match the text of an error; the second leaves no doubt that more is to come.
	complaint, promise *regexp.Regexp
	// unfinished matches any hint that work remains.
	unfinished *regexp.Regexp
	// reminder matches a comment that may be about the body, and pending one that surely is.
	reminder, pending *regexp.Regexp
	// deliberate matches a reason for doing nothing.
	deliberate *regexp.Regexp
	// inheritable matches the docstring of a class that is written to be extended.
	inheritable *regexp.Regexp
}

var patterns = sync.OnceValue(func() phrases {
	return phrases{
		complaint: regexp.MustCompile(`(?i)\b(not[ _-]?implemented|unimplemented|nyi)\b|^(stub|placeholder)$`),
		promise: regexp.MustCompile(`(?i)^(todo|fixme|tbd)($|\s*[:!(-]| implement)|\bimplement (me|later)\b|\bcoming soon\b|` +
			`\bnot (yet implemented|(implemented|supported) yet)\W*$|^unimplemented method '`),
		unfinished: regexp.MustCompile(`(?i)implement|\b(todo|yet|later|soon|phase|plan|pending|future|stub|placeholder)\b`),
		reminder:   regexp.MustCompile(`\b(TODO|FIXME|XXX|TBD)\b|(?im)^\W*(todo\s*(:|$)|stub\b|placeholder\b)|\bnot implemented\W*$`),
		pending: regexp.MustCompile(`(?im)\b(todo|fixme)\b(\(\S*\))?\W*(implement|fill|write th|add (the )?(real|actual|logic|impl)|auto-generated)|` +
			`\bimplement (me|later|this later)\b|\bnot (yet implemented|implemented yet)\b|\b(placeholder|stub) (implementation|for now)\b|` +
			`\bin a real (implementation|app)|\b(code|logic|implementation) (goes|will go) here\b|\byour code here\b|\bwill be implemented\b`),
		inheritable: regexp.MustCompile(`(?i)\b(abstract|interface|base class|mix-?in|sub-?class\w*|overrid\w*)\b`),
		deliberate: regexp.MustCompile(`(?i)\b(no-?ops?|nop|nothing|intentional\w*|deliberate\w*|on purpose|by design|unused|ignored?|` +
			`sub-?class\w*|overrid\w*|overwrit\w*|derived|abstract|hook|implement(ed by|ers|ors|ations)|(must|should) (be )?implement\w*|` +
			`unsupported|not (supported|needed|applicable|available|allowed|used)|(doesn.t|does not|do not) support|cannot|read-?only|never|` +
			`not implemented (on|for|in|by|with)|has not been implemented)\b`),
	}
})
