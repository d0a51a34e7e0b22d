package golang

import (
	"path"
	"strconv"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
)

// directive is one entry of a go.mod or a go.work, such as a requirement.
type directive struct {
	verb  string
	words []string
	line  int
}

type directivesKey struct{}

// directivesOf reads what it can. Package modfile does not serve: it drops each replace when it is
// lax, and when it is strict refuses a whole file for one verb of a newer Go.
func directivesOf(file *checker.File) []directive {
	return checker.Derive(file, directivesKey{}, func() (directives []directive) {
		plain := strings.NewReplacer("(", " ( ", `"`, "", "`", "")
		block := ""
		for i, line := range strings.Split(file.Text, "\n") {
			line, _, _ = strings.Cut(line, "//")
			words := strings.Fields(block + " " + plain.Replace(line))
			switch {
			case len(words) < 2:
			case words[len(words)-1] == ")":
				block = ""
			case words[1] == "(":
				block = words[0]
			default:
				directives = append(directives, directive{words[0], words[1:], i + 1})
			}
		}
		return directives
	})
}

func modDeclarations(file *checker.File) []checker.Declaration {
	var listed []checker.Declaration
	for _, d := range directivesOf(file) {
		declared := checker.Declaration{Name: d.words[0], Kind: checker.Module, Line: d.line}
		switch d.verb {
		case "module":
			declared.Body = 1 // there is only one, so a new name is the old one renamed
			listed = append(listed, declared)
		case "require":
			listed = append(listed, declared)
		}
	}
	return listed
}

// localFolder gives the folder that a replace or a use names. It is empty for another module, or a folder outside the repository.
func (d directive) localFolder(file *checker.File) string {
	target := d.words[len(d.words)-1]
	isRelative := strings.HasPrefix(target, ".") || d.verb == "use" && !path.IsAbs(target)
	folder := path.Join(path.Dir(file.Path), target)
	if !isRelative || strings.HasPrefix(folder, "..") {
		return ""
	}
	return folder
}

// listsAllModules reports whether a go directive is of Go 1.17 or later. Before, a module could import what only its requirements require.
func (d directive) listsAllModules() bool {
	minor, _, _ := strings.Cut(strings.TrimPrefix(d.words[0], "1."), ".")
	number, err := strconv.Atoi(minor)
	return err != nil || number >= 17 // as in 1.21rc1
}
