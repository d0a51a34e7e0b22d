package byname

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
	"gitgm/prd/lazy"
)

var (
	define    = lazy.Pattern(`^#\s*define\s+(\w+)(?:\(([^)]*)\))?`)
	undefine  = lazy.Pattern(`^#\s*undef\s+(\w+)`)
	condition = lazy.Pattern(`^#\s*(if|el|endif)`)
)

// macroScope keeps a macro apart from a function of its name.
var macroScope = source.Range{From: -1}

const headerExtensions language.Words = ".h .hh .hpp .hxx .ipp .inl"

func isHeader(file string) bool { return headerExtensions.Has(path.Ext(file)) }

// readDefines records C's macros, which the lexer keeps as comments.
func (o *outline) readDefines() {
	undefined := map[string]bool{}
	for _, comment := range o.Comments {
		if !o.syntax.Preprocessor || !strings.HasPrefix(comment.Text, "#") {
			continue
		}
		if match := undefine().FindStringSubmatch(comment.Text); match != nil {
			undefined[match[1]] = true
		}
		match := define().FindStringSubmatch(comment.Text)
		if match == nil {
			continue
		}
		d := declaration{name: match[1], at: -1, line: int(comment.Line), endLine: int(comment.EndLine), isPrivate: !isHeader(o.path)}
		d.isPartial = undefined[d.name]
		if strings.HasSuffix(match[0], ")") {
			d.kind = function
			for name := range strings.FieldsFuncSeq(match[2], func(r rune) bool { return r == ',' }) {
				d.params = append(d.params, parameter{isRest: strings.Contains(name, "...")})
			}
		}
		o.add(d, scope{Range: macroScope})
	}
}

// branchStart says that from a line on, the code is in one branch of an #if. Branch 0 is outside all.
type branchStart struct{ line, branch int }

func (o *outline) readBranches() []branchStart {
	var starts []branchStart
	open := []int{0}
	for _, comment := range o.Comments {
		if o.syntax.HashComments || !strings.HasPrefix(comment.Text, "#") {
			continue
		}
		match := condition().FindStringSubmatch(comment.Text)
		if match == nil {
			continue
		}
		line := int(comment.Line)
		switch match[1] {
		case "if":
			open = append(open, line)
		case "endif":
			open = open[:max(1, len(open)-1)]
		default:
			open[len(open)-1] = line
		}
		starts = append(starts, branchStart{line, open[len(open)-1]})
	}
	return starts
}

// isFallback spots what a header defines in one branch of an #if alone, as it does for a platform that lacks it.
func (d *declaration) isFallback() bool {
	o := d.file
	if !o.syntax.Preprocessor || d.at >= 0 || len(o.byName[d.name]) > 1 || o.branchAt(d.line) == 0 {
		return false
	}
	guard := o.branches()[0].branch
	return o.branchAt(d.line) != guard
}

// systemHeaders are those of C and POSIX. Any other in angle brackets may be the project's own.
const systemHeaders language.Words = `aio alloca assert complex ctype dirent dlfcn endian err errno fcntl fenv float fnmatch getopt
	glob grp iconv inttypes io langinfo libgen limits locale malloc math memory netdb poll process pthread pwd regex sched search
	semaphore setjmp signal spawn stdalign stdarg stdatomic stdbool stddef stdint stdio stdlib string strings syslog termios
	threads time uchar unistd utime wchar wctype windows`

// isSystemInclude spots <stdint.h>, which a project's own stdint.h need not be.
func (o *outline) isSystemInclude(imported source.Import) bool {
	i, isDirective := slices.BinarySearchFunc(o.Comments, imported.Line, func(c source.Comment, line int) int { return cmp.Compare(int(c.Line), line) })
	isInAngles := o.syntax.Preprocessor && isDirective && strings.Contains(o.Comments[i].Text, "<")
	isStandardCpp := path.Ext(imported.Path) == ""
	return isInAngles && !strings.Contains(imported.Path, "/") && (isStandardCpp || systemHeaders.Has(stemOf(imported.Path)))
}

// branchAt is equal for two lines that are always built together.
func (o *outline) branchAt(line int) int {
	starts := o.branches()
	i, _ := slices.BinarySearchFunc(starts, line, func(start branchStart, line int) int { return cmp.Compare(start.line, line) })
	if i == 0 {
		return 0
	}
	return starts[i-1].branch
}
