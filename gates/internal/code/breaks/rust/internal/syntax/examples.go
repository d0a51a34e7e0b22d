package syntax

import (
	"slices"
	"strings"
	"unicode"

	"gitgm/gates/internal/code/source"
)

// Example is a block of code in a doc comment, which cargo builds as a test.
type Example struct {
	// Line is that of the opening fence. Each of Lines follows on a line of its own.
	Line  int
	Lines []string
}

// EndLine is that of the closing fence.
func (e Example) EndLine() int { return e.Line + len(e.Lines) + 1 }

// builtMarks may follow the fence of an example that must build. Any other word, such as "ignore" or "text", says that it need not.
const builtMarks WordList = "rust no_run should_panic test_harness standalone_crate edition2015 edition2018 edition2021 edition2024"

const shortestFence = 3

// Examples finds those between fences in "///" and "//!" comments.
func Examples(comments []source.Comment) []Example {
	var examples []Example
	var open Example
	fence := ""
	isBuilt := false
	for _, comment := range comments {
		text, isDoc := docText(comment)
		if !isDoc || int(comment.Line) != open.EndLine() {
			fence = ""
		}
		marks := strings.TrimLeft(text, "`~")
		leading := strings.TrimSuffix(text, marks)
		switch {
		case fence == "" && len(leading) >= shortestFence && !strings.Contains(marks, "`"):
			fence = leading
			isBuilt = saysBuilt(marks)
			open = Example{Line: int(comment.Line)}
		case fence == "":
		case marks == "" && strings.HasPrefix(leading, fence):
			fence = ""
			if isBuilt {
				examples = append(examples, open)
			}
		default:
			open.Lines = append(open.Lines, unhidden(text))
		}
	}
	return examples
}

func docText(comment source.Comment) (text string, isDoc bool) {
	isOuter := strings.HasPrefix(comment.Text, "///") && !strings.HasPrefix(comment.Text, "////")
	if !isOuter && !strings.HasPrefix(comment.Text, "//!") {
		return "", false
	}
	return strings.TrimSpace(comment.Text[len("///"):]), true
}

func saysBuilt(marks string) bool {
	words := strings.FieldsFunc(marks, func(r rune) bool { return r == ',' || unicode.IsSpace(r) })
	return !slices.ContainsFunc(words, func(word string) bool { return !builtMarks.Has(word) })
}

// unhidden takes off the "#" that keeps a line of code out of the rendered page.
func unhidden(line string) string {
	if line == "#" {
		return ""
	}
	return strings.TrimPrefix(line, "# ")
}

// Read makes an example the root of a crate that uses a library, as rustdoc does. Its tokens keep their lines in the file that holds it.
func (e Example) Read(path, library string) *File {
	code := "\n" + strings.Join(e.Lines, "\n") + "\n"
	if !strings.Contains(code, "fn main(") {
		code = "fn main() -> _ {" + code + "}"
	}
	if !strings.Contains(code, "extern crate") {
		code = "extern crate " + library + ";" + code
	}
	parsed := source.Parse(path, []byte(code))
	if parsed == nil || parsed.Problem != nil {
		return Read(path, nil)
	}
	for i := range parsed.Tokens {
		parsed.Tokens[i].Line += int32(e.Line - 1)
	}
	return Read(path, parsed)
}
