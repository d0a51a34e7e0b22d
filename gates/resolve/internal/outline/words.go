package outline

import (
	"regexp"
	"strings"

	"gitgm/gates/internal/code/language"
)

// The words of all languages are listed together: each has a meaning only in the place where it is looked for.
const (
	importWords language.Words = "import from use using require require_relative"
	// modifiers may come before the word that starts a declaration.
	modifiers language.Words = `export default declare pub public private protected internal fileprivate open abstract
		final sealed async unsafe extern inline override readonly data suspend partial mut`
	// typeWords start a declaration whose body holds declarations.
	typeWords     language.Words = "class struct interface trait impl mod module namespace object protocol extension record global"
	functionWords language.Words = "func function fn fun def"
	valueWords    language.Words = "const let var val static type typealias enum union"
	// testWords are called with a test's name and its body.
	testWords language.Words = "describe it test context suite specify scenario bench t.Run b.Run s.Run Deno.test Describe It Context"
	// beforeValue come before braces that hold a value or a pattern, and no statements.
	beforeValue language.Words = "= ( , : [ ? ?? || && ... return default const let var"
	// continuing tokens start a line that goes on with the statement above.
	continuing language.Words = ". ?. ? : && || ?? | = => + { else elif except catch finally where extends implements"
	// unfinished tokens end a line whose statement goes on.
	unfinished language.Words = "= . && || ?? + => :="
	// byNameClasses are the bases of Python classes that take their fields by name alone.
	byNameClasses language.Words = "TypedDict BaseModel BaseSettings SQLModel Protocol"
	// labelKeys name the record that they are in.
	labelKeys language.Words = "name Name id ID Id key Key title path Path desc description label repo"
	// sequenceWords end the name of a list that is run, tried or passed in order.
	sequenceWords language.Words = `step steps stage stages phases pipeline chain sequence order ordered ordering priority priorities
		precedence middleware middlewares interceptors migration migrations fallback fallbacks levels
		args argv arguments cmd cmds command entrypoint script run extends overrides`
	// yamlSequenceKeys hold what is run in order. In code, such a list is more often a registry.
	yamlSequenceKeys language.Words = "commands tasks pre_tasks post_tasks install runcmd"
)

var lastWord = regexp.MustCompile(`([A-Z]?[a-z]+|[A-Z]+)[^A-Za-z]*$`)

// isSequence reports whether a list's name says that its order matters.
func isSequence(name string) bool {
	match := lastWord.FindStringSubmatch(name)
	return match != nil && sequenceWords.Has(strings.ToLower(match[1]))
}

var placed = regexp.MustCompile(`^[-!]|^(0[xX][0-9a-fA-F]+|\d+)$`)

// hasItsPlace spots an element that means something only where it stands: an
// option of a command line, a pattern that takes back those before it, or a number among data.
func hasItsPlace(value string) bool { return placed.MatchString(value) }
