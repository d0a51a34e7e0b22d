package verify

import (
	"cmp"
	"strings"
	"testing"

	"gitgm/gates/internal/code/source"
)

func TestMarkers(t *testing.T) {
	const whole = "<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> topic\n"
	for _, c := range []struct {
		name, path, before, after string
		size, want                int
	}{
		{name: "whole", path: "a.cfg", after: "x\n" + whole, want: 2},
		{name: "CRLF", path: "a.cfg", after: strings.ReplaceAll(whole, "\n", "\r\n"), want: 1},
		{name: "byte order mark", path: "a.cs", after: "\uFEFF" + whole, want: 1},
		{name: "diff3", path: "a.cfg", after: "<<<<<<< ours\na\n||||||| base\nb\n=======\nc\n>>>>>>> theirs", want: 1},
		{name: "no labels", path: "a.cfg", after: "<<<<<<<\na\n=======\nb\n>>>>>>>\n", want: 1},
		{name: "of a rename", path: "a.cfg", after: "<<<<<<<< HEAD:a\na\n========\nb\n>>>>>>>> topic:b\n", want: 1},
		{name: "short size", path: "a.cfg", size: 3, after: "<<< HEAD\na\n===\nb\n>>> topic\n", want: 1},
		{name: "long size", path: "a.cfg", size: 32, after: whole},
		{name: "opening left", path: "a.go", after: "package a\n<<<<<<< Updated upstream\n", want: 2},
		{name: "ancestor left", path: "a.yml", after: "a: 1\n||||||| 1a2b3c4\n", want: 2},
		{name: "separator left", path: "a.py", after: "PORT = 2\n=======\nPORT = 3\n", want: 2},
		{name: "closing left", path: "CHANGELOG.md", after: "- a\n=======\n- b\n>>>>>>> 1a2b3c4 (Add b)\n", want: 4},
		{name: "there before", path: "a.cfg", before: whole, after: "x\n" + whole},
		{name: "underline", path: "a.md", after: "Install, then\n=======\n\n=======\n"},
		{name: "underline in a docstring", path: "a.py", after: "\"\"\"\n=======\nExample\n=======\n\"\"\"\n"},
		{name: "underline in a list of certificates", path: "ca.pem", after: "Root-CA\n=======\n"},
		{name: "quoted in AsciiDoc", path: "a.asc", after: "----\n" + whole + "----\n"},
		{name: "deep quotation", path: "mail.txt", after: ">>>>>> Why?\n>>>>>>> Because.\n"},
		{name: "banner", path: "a.log", after: "<<<<<<< results >>>>>>>\n====================\n"},
		{name: "a model's edit", path: "a.tmpl", after: "<<<<<<< SEARCH\na\n=======\nb\n>>>>>>> REPLACE\n"},
		{name: "quoted in a document", path: "a.md", before: "Hi\n", after: "Hi\n```text\n" + whole + "```\n"},
		{name: "after a block of code", path: "a.md", after: "```\nx\n```\n" + whole + "```\ny\n```\n", want: 4},
		{name: "in an older block of code", path: "a.md", before: "```sh\nbase\n```\n", after: "```sh\n" + whole + "```\n", want: 2},
		{name: "fixture", path: "testdata/merge.out", after: whole},
		{name: "named like a fixture", path: "app/fixtures/users.json", after: whole, want: 1},
		{name: "in a fixture of numbers", path: "testdata/a.csv", before: "1\n", after: "<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> topic\n", want: 1},
		{name: "in an older fixture", path: "testdata/merge.out", before: "theirs\n", after: whole, want: 1},
		{name: "quoted in a test", path: "a_test.go", after: "package a\nconst c = `\n" + whole + "`\n"},
		{name: "quoted in a script", path: "a.sh", after: "cat <<E\n" + whole + "E\n"},
		{name: "in a test's code", path: "a_test.go", after: "package a\n" + whole, want: 2},
		{name: "in an older string", path: "a.py", before: "q = '''\nbase\n'''\n", after: "q = '''\n" + whole + "'''\n", want: 2},
	} {
		text := markedText{path: c.path, lines: splitLines([]byte(c.after)), code: source.Parse(c.path, []byte(c.after))}
		text.added = addedLines([]byte(c.before), []byte(c.after), len(text.lines))
		if got := text.firstNew(text.conflicts(cmp.Or(c.size, usualSize))); got != c.want {
			t.Errorf("%s: line %d, want %d", c.name, got, c.want)
		}
	}
}
