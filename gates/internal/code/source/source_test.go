package source

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"gitgm/gates/internal/code/language"
	"gitgm/gitops/gittest"
)

var update = flag.Bool("update", false, "rewrite the outlines in testdata")

func outline(file *File) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s package=%q constraint=%q\n", file.Language, file.Package, file.Constraint)
	for _, imported := range file.Imports {
		fmt.Fprintf(&out, "import %+v\n", imported)
	}
	for _, f := range file.Functions {
		fmt.Fprintf(&out, "%d-%d %s exported=%t test=%t params=%v results=%q decorators=%v calls=%v doc=%q\n",
			f.Line, f.EndLine, f.Symbol(), f.Exported, f.Test, f.Params, f.Results, f.Decorators, f.Calls, f.Doc)
	}
	return out.String()
}

func TestOutlines(t *testing.T) {
	for name, content := range samples(t) {
		golden := "testdata/" + name + ".outline"
		if *update {
			if err := os.WriteFile(golden, []byte(outline(Parse(name, []byte(content)))), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		want, err := os.ReadFile(golden)
		if err != nil {
			t.Fatal(err)
		}
		for saved, content := range map[string]string{
			"clean":            content,
			"BOM and CRLF":     "\uFEFF" + strings.ReplaceAll(content, "\n", "\r\n"),
			"CR only":          strings.ReplaceAll(content, "\n", "\r"),
			"UTF-16":           gittest.UTF16(content),
			"no final newline": strings.TrimSuffix(content, "\n"),
		} {
			if got := outline(Parse(name, []byte(content))); got != string(want) {
				t.Errorf("%s, %s:\n%s\nwant:\n%s", name, saved, got, want)
			}
		}
	}
}

func TestHalfWrittenFileYieldsItsNeighbours(t *testing.T) {
	for name, content := range map[string]string{
		"a.go":    "package a\nfunc one() {\n\tif x {\n\t\tcall(1,\n}\nfunc two() {\n\ts := \"open\n}\nfunc three() {",
		"a.py":    "def one():\n    call(1,\ndef two():\n    s = \"\"\"open\ndef three():",
		"a.ts":    "function one() {\n  if (x) {\n}\nconst two = () => {\n  const s = `open\n}\nfunction three() {",
		"a.jsx":   "function one() {\n  return <div><p>\n}\nfunction two() {\n  ))\n}\nfunction three() {",
		"a.java":  "class A {\n  void one() {\n    if (x) {\n  }\n  void two() {\n    call(\n  }\n  void three() {",
		"a.rs":    "fn one() {\n    match x {\n}\nfn two() {\n    let s = \"open\n}\nfn three() {",
		"a.c":     "int one()\n{\n  if (x) {\n}\nint two()\n{\n  call(\n}\nint three() {",
		"a.rb":    "def one\n  if x\nend\ndef two\n  call(\nend\ndef three\n",
		"a.sh":    "one() {\n  echo $(\n}\ntwo() {\n  cat <<EOF\n}\nthree() {",
		"a.swift": "func one() {\n  if x {\n}\nfunc two() {\n  call(\n}\nfunc three() {",
	} {
		var got []string
		for _, f := range Parse(name, []byte(content)).Functions {
			got = append(got, f.Name)
		}
		if !slices.Equal(got, []string{"one", "two", "three"}) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestWhatIsSkipped(t *testing.T) {
	for name, content := range map[string]string{
		"notes.txt": "#!/bin/sh\n",
		"LICENSE":   "func main() {}",
		"report":    "#!/usr/bin/perl\n",
		"binary.go": "\x7fELF\x02\x01\x01\x00\x00\x00\n\x03\x00>\x00\x01\x00\xb0\x10",
		"video.ts":  strings.Repeat("G@\x00\x10\x00\x00\xb0\n"+strings.Repeat("\xff", 180), MaxSize/188+1),
		"disk":      strings.Repeat("\x00", MaxSize+1),
	} {
		if Parse(name, []byte(content)) != nil {
			t.Errorf("%s was read", name)
		}
	}
}

func TestScriptsAreKnownByTheirFirstLine(t *testing.T) {
	for line, want := range map[string]*language.Language{
		"#!/bin/bash -e": language.Shell, "#!/usr/bin/env python3.12\r": language.Python, "#! /usr/bin/env -S node --no-warnings": language.JavaScript,
	} {
		if file := Parse("bin/run", []byte(line+"\n")); file == nil || file.Language != want || !file.Script {
			t.Errorf("%q: got %+v, want a script in %s", line, file, want)
		}
	}
}

func TestPythonTestsAreKnownInAnyFile(t *testing.T) {
	file := Parse("checks.py", []byte("def test_sum():\n assert add(1, 2) == 3\nclass TestCart:\n def test_add(self):\n  add()\ndef test_connection():\n return ping()"))
	for i, want := range []bool{true, true, false} {
		if f := file.Functions[i]; f.Test != want {
			t.Errorf("%s: a test is %v", f.Name, f.Test)
		}
	}
}
