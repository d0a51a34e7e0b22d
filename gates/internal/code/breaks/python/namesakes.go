package python

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/python/syntax"
)

// Some modules have a member of their own name, so that "import datetime" and
// "from datetime import datetime" bind one name to things that are used differently.

var (
	// isNamesakeFunction lists such members that are functions, and so have no public attribute.
	isNamesakeFunction = words(`bisect.bisect copy.copy dis.dis fnmatch.fnmatch getopt.getopt getpass.getpass gettext.gettext glob.glob
		platform.platform pprint.pprint random.random select.select signal.signal time.time timeit.timeit tokenize.tokenize
		datetime.datetime.date datetime.datetime.time`)

	// lackedByNamesake has, for the others, what only the other meaning of the name has.
	lackedByNamesake = map[string]func(string) bool{
		"datetime": words(`combine fromisocalendar fromisoformat fromordinal fromtimestamp max min now strftime strptime today
			utcfromtimestamp utcnow`),
		"datetime.datetime": words(`MAXYEAR MINYEAR UTC datetime timedelta timezone`),
		"datetime.time":     words(`gmtime localtime mktime monotonic perf_counter sleep time time_ns`),
		"time":              words(`fromisoformat max min`),
		"socket.socket":     words(`AF_INET AF_INET6 AF_UNIX SOCK_DGRAM SOCK_STREAM create_connection gethostbyname gethostname socket`),
		"array.array":       words(`array`),
		"tqdm.tqdm":         words(`tqdm trange`),
	}
)

// libraryAttribute checks an attribute of something outside the project.
func (r *review) libraryAttribute(owner value, e *syntax.Expr, c context) {
	lacks := lackedByNamesake[owner.name]
	isLacked := lacks != nil && lacks(e.Text) || isNamesakeFunction(owner.name) && !strings.HasPrefix(e.Text, "_")
	// A test may have put a mock in its place.
	if isLacked && !isMockMember(e.Text) && !c.expects("AttributeError") && !r.module.stores(e.Text) {
		r.reportRebound(e, c)
	}
}

func isMockMember(name string) bool {
	return strings.HasPrefix(name, "assert_") || strings.HasPrefix(name, "call") || isMockSetting(name)
}

var isMockSetting = words(`mock_calls reset_mock return_value side_effect`)

// libraryCallee finds a call of a module, and a date or a time that is made through the class datetime.
func (r *review) libraryCallee(callee value, call *syntax.Expr, c context) {
	isMethod := callee.name == "datetime.datetime.date" || callee.name == "datetime.datetime.time"
	isModule := !strings.Contains(callee.name, ".") && c.isImported(call.X)
	if (isModule || isMethod && len(call.Items) > 1) && !c.expects("TypeError") {
		r.reportRebound(call.X, c)
	}
}

// functionAttribute checks an attribute of an imported function of the project, which may be named as its module is.
func (r *review) functionAttribute(owner value, e *syntax.Expr, c context) {
	def := owner.function.owner
	if def == nil || len(def.Decorators) > 0 || !c.isImported(e.X) || strings.HasPrefix(e.Text, "_") {
		return
	}
	home := owner.function.module
	mayBeSet := home.stores(e.Text) || r.module.stores(e.Text) || home.mentions("setattr(", "__dict__", "update_wrapper(")
	if !mayBeSet && !isMockMember(e.Text) && !c.expects("AttributeError") {
		r.reportRebound(e, c)
	}
}

// moduleCallee finds a call of one of the project's modules.
func (r *review) moduleCallee(callee *module, call *syntax.Expr, c context) {
	// A package may give a function of the module's name on demand.
	isHidden := r.packageAt(path.Dir(cmp.Or(callee.folder, callee.path))).isLazy()
	if c.isImported(call.X) && !isHidden && !callee.isOpen() && !callee.mentions("__call__", "sys.modules") && !c.expects("TypeError") {
		r.reportRebound(call.X, c)
	}
}

// isImported reports whether an expression is a name that only imports bind.
func (s *scope) isImported(e *syntax.Expr) bool {
	if !e.Is(syntax.Name) {
		return false
	}
	holder := s.holder(e)
	return holder != nil && !slices.ContainsFunc(holder.bindingsOf(e.Text), func(b *binding) bool { return !b.isA(syntax.Import) })
}

// reportRebound blames the import of the name that a use starts with.
func (r *review) reportRebound(use *syntax.Expr, c context) {
	root := use
	for root.Is(syntax.Attribute) {
		root = root.X
	}
	if root.Is(syntax.Name) {
		r.report(checker.Mismatch, use.Line, use.Dotted(), c.valueOf(root).via(root.Text, r.module))
	}
}
