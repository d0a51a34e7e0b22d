package cli

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/gates"
	"gitgm/gates/report"
)

// program is how this user can run git gm, when "git gm" would not find it.
func program() string {
	self, err := os.Executable()
	if err != nil {
		return ""
	}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		// pre-commit and prek put their own build on the PATH, for the hook alone.
		if _, err := exec.LookPath(filepath.Join(dir, "git-gm")); err == nil && !strings.Contains(dir, "golangenv-") {
			return ""
		}
	}
	return gates.Quote(self)
}

// runnable makes the commands in a text name the program as this user can run it.
func runnable(text string) string { return renamed(text, func(name string) string { return name }) }

// runnableJSON is runnable for a JSON text.
func runnableJSON(text string) string {
	return renamed(text, func(name string) string {
		quoted := strconv.Quote(name)
		return quoted[1 : len(quoted)-1]
	})
}

// renamed leaves prose such as "git gm is set up" alone.
func renamed(text string, spell func(string) string) string {
	const name = "git gm "
	pieces := strings.Split(text, name)
	if len(pieces) == 1 || program() == "" {
		return text
	}
	all, self := commands(), spell(program())+" "
	for i, piece := range pieces[1:] {
		word := piece[:len(piece)-len(strings.TrimLeft(piece, "abcdefghijklmnopqrstuvwxyz-"))]
		if pieces[i+1] = name + piece; findCommand(all, word) != nil {
			pieces[i+1] = self + piece
		}
	}
	return strings.Join(pieces, "")
}

// rewriter passes each write, which is a whole report, through a function.
type rewriter struct {
	file    *os.File
	rewrite func(string) string
}

func (r rewriter) Write(text []byte) (int, error) {
	_, err := io.WriteString(r.file, r.rewrite(string(text)))
	return len(text), err
}

// verbatim names the commands whose output is people's own words, or a file to keep.
var verbatim = map[string]bool{"log": true, "recall": true, "forget": true, "completions": true}

// nameProgram runs before each command. What it prints for this user then names the program as they
// can run it. Markdown, SARIF and annotations are read elsewhere, and stay as they are.
func nameProgram(c *cli.Context) error {
	c.App.Writer = os.Stdout
	switch format := report.Format(c.String("format")); {
	case verbatim[c.Command.Name]:
	case format == report.JSON:
		c.App.Writer = rewriter{os.Stdout, runnableJSON}
	case format == report.Text, format == "":
		c.App.Writer = rewriter{os.Stdout, runnable}
	}
	return nil
}
