package observability

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/paths"
	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
)

// role is what a file is for, which decides how much a print in it gives away.
type role int

const (
	library role = iota // it has no business printing
	printer             // it has long printed, so only the prints that look hasty count
	command             // printing is its job, so only the prints marked as debugging count
	script              // only a breakpoint counts
)

var (
	scriptPlaces = strings.Fields(`script scripts hack example examples demo docs_src playground buildsrc migrations migrate seed seeds
		noxfile fabfile gulpfile gruntfile rakefile xtask`)
	// Inside the product, as in app/tasks, these name its subject.
	outerScriptPlaces = strings.Fields("tools tool sample samples demos doc docs bench benchmark benchmarks perf ci github build tasks setup contrib misc")
	commandPlaces     = strings.Fields("cmd cmds cli bin exe command commands main program repl tui console terminal shell")
	// A function, type or file with one of these in its name is there to print.
	outputWords = strings.Fields(`print printer println printf show display output report reporter usage help banner log logger logging
		dump debug trace warn warning echo say prompt ask confirm progress spinner summary main emit cli cmd command die exit fatal`)
	// A condition with one of these makes printing an option.
	switchWords = []string{"debug", "verbos", "quiet", "silent", "trace", "dryrun", "dry_run", "loglevel", "log_level", "__dev__", "node_env"}
	// Code that uses one of these reads a command line or a terminal.
	commandImports = strings.Fields(`argparse optparse click typer fire docopt rich commander yargs meow cac chalk ora inquirer
		node:readline clap structopt picocli ArgumentParser thor cobra cli kong pflag flag System.CommandLine getopt.h`)
	commandTokens = []string{"argv", "ARGV", "$argv", `"__main__"`, `'__main__'`}
)

// habit is the number of prints from which a file is known to print on purpose.
const habit = 3

func roleOf(name string, file *source.File, before []call) role {
	stem := paths.WithoutExtension(name)
	places := strings.Split(strings.ToLower(strings.NewReplacer("/.", "/", "__", "").Replace("/"+stem)), "/")
	if file.Language.Modules.Paths == language.ClassPath { // com/example is a package, not a folder of examples
		places = slices.DeleteFunc(places, func(place string) bool {
			return (place == "example" || place == "demo") && slices.Contains(places, "com")
		})
	}
	outer := places[:len(source.OuterFolders(name))]
	if len(outer) == len(places)-1 {
		outer = places
	}
	switch {
	case words.Share(places, scriptPlaces), words.Share(outer, outerScriptPlaces):
		return script
	case file.Script, file.Constraint == "ignore", strings.HasSuffix(stem, ".config"), slices.Contains(file.Language.Files.ScriptExtensions, path.Ext(name)):
		return script
	case words.Share(places, commandPlaces), words.Share(words.Split(path.Base(stem)), outputWords), isCommand(file):
		return command
	case len(slices.DeleteFunc(slices.Clone(before), func(c call) bool { return c.kind != plain })) >= habit:
		return printer
	}
	return library
}

// isCommand reports whether a file is a program, or reads a command line or a terminal.
func isCommand(file *source.File) bool {
	modules := file.Language.Modules
	if file.Package != "" && file.Package == modules.MainPackage {
		return true
	}
	isMain := func(f source.Function) bool { return strings.EqualFold(f.Name, "main") }
	readsArguments := func(t source.Token) bool { return slices.Contains(commandTokens, t.Text) }
	isForCommands := func(i source.Import) bool {
		root, _, _ := strings.Cut(i.Path, ":")
		namesPackage := modules.Paths == language.ModulePath
		return words.Share([]string{i.Path, root}, commandImports) || namesPackage && slices.Contains(commandImports, i.Name)
	}
	return slices.ContainsFunc(file.Functions, isMain) || slices.ContainsFunc(file.Tokens, readsArguments) || slices.ContainsFunc(file.Imports, isForCommands)
}

// isLeftover reports whether a new call looks left over from debugging.
func (c call) isLeftover(role role) bool {
	in := c.function()
	switch {
	case in.Test:
		return false
	case c.kind == breakpoint:
		return !c.isOptional(in)
	case role == script, c.isOptional(in), c.returnsText(in), words.Share(words.Split(in.Name), []string{"debug", "dump", "trace"}):
		return false
	case c.isMarked():
		return !c.goesToLog() || !strings.Contains(strings.ToLower(c.message()), "[debug]")
	case role == library && c.isHasty():
		return true
	case c.kind == diagnostic, c.choosesStream(), addressesUser().MatchString(c.message()):
		return false
	case c.kind == dump:
		return role == library || !slices.Contains([]string{"print", "println", "pp"}, c.name())
	case role == command, words.Share(words.Split(in.Symbol()), outputWords):
		return false
	}
	return role == library || c.echoesName()
}

// function returns the function around the call, or a nameless one that spans the lines just above.
func (c call) function() source.Function {
	for _, f := range c.file.Functions {
		if f.BodyStart <= c.at && c.at < f.BodyRange().To {
			return f
		}
	}
	const linesAbove = 3
	start := c.at
	for start > 0 && int(c.file.Tokens[start-1].Line) >= c.line()-linesAbove {
		start--
	}
	return source.Function{BodyStart: start}
}

func mentionsSwitch(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc(switchWords, func(word string) bool { return strings.Contains(text, word) })
}

// isOptional reports whether a condition such as "if verbose" or "#if DEBUG" comes before the call, or on its line.
func (c call) isOptional(in source.Function) bool {
	tokens := c.file.Tokens
	condition := int32(0)
	for i := in.BodyStart; i < len(tokens) && (i < c.at || int(tokens[i].Line) == c.line()); i++ {
		t := tokens[i]
		if slices.Contains([]string{"if", "unless", "guard", "elif"}, t.Text) {
			condition = t.Line
			continue
		}
		inCondition := t.Line == condition || source.TextAt(tokens, i+1) == "&&"
		if inCondition && !c.holds(i) && mentionsSwitch(t.Text) {
			return true
		}
	}
	directive := ""
	for _, comment := range c.file.Comments {
		if int(comment.Next) <= c.at && (strings.HasPrefix(comment.Text, "#if") || strings.HasPrefix(comment.Text, "#endif")) {
			directive = comment.Text
		}
	}
	return strings.HasPrefix(directive, "#if") && mentionsSwitch(directive)
}

// holds reports whether token i is part of the call.
func (c call) holds(i int) bool { return i >= c.at && i <= c.at+len(c.words)+len(c.arguments) }

// returnsText spots PHP's print_r($x, true) and its output buffers, with which nothing is printed.
func (c call) returnsText(in source.Function) bool {
	endsInTrue := len(c.arguments) > 1 && strings.EqualFold(c.arguments[len(c.arguments)-1].Text, "true")
	return slices.Contains(in.Calls, "ob_start") || c.name() == "print_r" && endsInTrue
}

// goesToLog reports whether the call writes to a log, where "[DEBUG]" is a level.
func (c call) goesToLog() bool { return c.words[0] == "log" }

// choosesStream spots Python's print(..., file=out) and Swift's print(..., to: &out).
func (c call) choosesStream() bool {
	for i := 1; i+1 < len(c.arguments); i++ {
		if named := c.arguments[i].Text + c.arguments[i+1].Text; named == "file=" || named == "to:" {
			return true
		}
	}
	return false
}

// message is the text of the first string that the call prints.
func (c call) message() string {
	if i := slices.IndexFunc(c.arguments, func(t source.Token) bool { return t.Kind == source.String }); i >= 0 {
		return source.Unquote(c.arguments[i].Text)
	}
	return ""
}

var (
	// What people write to find their own prints again.
	debugMark = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\\n)*\W*(DEBUG|DBG|XXX+|HERE|WTF)\b|` +
			`(?i:\bgot here\W*(\\n)?$|^\W*(debug|dbg)\s*([:\]>=]|$)|^\W*((got|in|made it|reached|i'?m|we are) here\b|(here|asdf\w*|wtf|foo|blah|aaa+)\W*\d*\W*(\\n)?$))`)
	})
	addressesUser = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^\W*(warning|usage|deprecat\w+|notice)\b`) })
	hastyFormat   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(>>>|🔍|🐛|\{[\w.]+=\})`) })
	// A format that shows a value's insides, or its name.
	rawFormat = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%[#+]v|\{\w*:#?\?\}|\{[\w.]+=\}`) })
)

func (c call) isMarked() bool { return debugMark().MatchString(c.message()) }

// errorNames label a value that is printed to be acted on.
var errorNames = []string{"e", "err", "error", "errors", "ex", "exception", "warning", "usage"}

// isHasty spots, among the calls that mostly stay, a bare look at a value: eprintln!("u = {:?}", u).
func (c call) isHasty() bool {
	mentions := func(names ...string) bool {
		return slices.ContainsFunc(c.arguments, func(t source.Token) bool { return slices.Contains(names, t.Text) })
	}
	if c.goesToLog() || c.choosesStream() && !mentions("stderr") {
		return false
	}
	message := c.message()
	if end := strings.IndexAny(message, "%{"); end >= 0 {
		message = message[:end]
	}
	label := strings.TrimRight(message, " :=")
	interpolates := strings.Contains(c.message(), "{"+label+"}") || strings.Contains(c.message(), "{"+label+":")
	echoes := label != message && (mentions(label) || interpolates)
	if echoes && !slices.Contains(errorNames, label) {
		return true
	}
	logsDump := c.name() == "error_log" && mentions("print_r", "var_export")
	return logsDump || hastyFormat().MatchString(c.message())
}

// echoesName reports whether the call labels a value with its own name, as in print("total", total).
func (c call) echoesName() bool {
	label, _, _ := strings.Cut(c.message(), "%")
	label = strings.TrimRight(label, " :=")
	return rawFormat().MatchString(c.message()) ||
		slices.ContainsFunc(c.arguments, func(t source.Token) bool { return t.Kind == source.Identifier && t.Text == label })
}
