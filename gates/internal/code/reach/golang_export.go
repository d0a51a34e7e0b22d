package reach

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gitgm/gates/internal/code/breaks/golang"
	"gitgm/gates/internal/code/shape"
)

// export gives the change that makes a private function visible, and its name afterwards.
// The name is empty if the package has a use for the capitalized one already.
func (g goRules) export(fn shape.Function) (change, name string) {
	name = capitalized(fn.Name)
	if fn.Owner == "" && g.declares(path.Dir(fn.Path), name) {
		return fmt.Sprintf("export it under a new name, since %s is taken", name), ""
	}
	return "export it", name
}

// declares reports whether a package has a function, type, variable or constant of some name.
func (g goRules) declares(folder, name string) bool {
	return slices.ContainsFunc(g.filesWith(folder, name), func(file string) bool { return golang.Declares(g.tree.Text(file), name) })
}

func capitalized(name string) string {
	name = strings.TrimLeft(name, "_")
	first, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(first)) + name[size:]
}
