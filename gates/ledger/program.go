package ledger

import (
	"io/fs"
	"os/exec"
	"path"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// programOf names the first known program that a shell line runs, or returns "".
// Any other first word could be a password: one that was pasted alone, or that a space cut in two.
func (l *Ledger) programOf(command string) string {
	script, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil {
		return ""
	}
	var program string
	syntax.Walk(script, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CallExpr:
			if program == "" && len(node.Args) > 0 {
				program = l.knownProgram(plainText(node.Args[0].Parts))
			}
			return false
		case *syntax.Word:
			return false // what "$(...)" runs is an argument
		}
		return true
	})
	return l.scrub(program)
}

// knownProgram returns a word's last name, if that is on the PATH or the word is a committed file. Else it returns "".
func (l *Ledger) knownProgram(word string) string {
	name := path.Base(word)
	if word == "" || strings.HasSuffix(word, "/") {
		return ""
	}
	if _, err := exec.LookPath(name); err == nil {
		return name
	}
	head, err := l.repo.ResolveCommit("HEAD")
	if err != nil {
		return ""
	}
	// A witness runs in the user's folder, and a verify command in the root.
	for _, dir := range []string{l.repo.Prefix, "."} {
		info, err := fs.Stat(l.repo.FilesAt(head), path.Join(dir, word))
		if err == nil && !info.IsDir() {
			return name
		}
	}
	return ""
}

// plainText returns a word without its quotes, or "" if only the shell can tell what it is.
func plainText(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		var piece string
		switch part := part.(type) {
		case *syntax.Lit:
			piece = part.Value
		case *syntax.SglQuoted:
			piece = part.Value
		case *syntax.DblQuoted:
			piece = plainText(part.Parts)
		}
		if piece == "" {
			return ""
		}
		text.WriteString(piece)
	}
	return text.String()
}
