package modules

import (
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gitops/jsonc"
)

const packageFile = "package.json"

// manifest is a package.json.
type manifest struct {
	Name, Source, Types, Module, Main                                     string
	Exports, Imports                                                      entryPoints
	Workspaces                                                            workspaces
	Dependencies, DevDependencies, PeerDependencies, OptionalDependencies map[string]string
}

// entryPoints gives the files for each path that a package offers, under whatever condition.
type entryPoints map[string][]string

func (e *entryPoints) UnmarshalJSON(content []byte) error {
	*e = entryPoints{}
	var byKey map[string]json.RawMessage
	if content[0] == '{' {
		if err := json.Unmarshal(content, &byKey); err != nil {
			return err
		}
	}
	for key, value := range byKey {
		if strings.HasPrefix(key, ".") || strings.HasPrefix(key, "#") {
			(*e)[key] = filesIn(value)
		}
	}
	if len(*e) == 0 {
		(*e)["."] = filesIn(content)
	}
	return nil
}

// filesIn lists the strings in some JSON that are not the names of conditions.
func filesIn(content []byte) []string {
	var files []string
	parts := strings.Split(string(content), `"`)
	for i := 1; i+1 < len(parts); i += 2 {
		if !strings.HasPrefix(strings.TrimSpace(parts[i+1]), ":") {
			files = append(files, parts[i])
		}
	}
	return files
}

// workspaces are patterns of folders, which Yarn may keep under a key.
type workspaces []string

func (w *workspaces) UnmarshalJSON(content []byte) error {
	*w = filesIn(content)
	return nil
}

func (m *manifest) dependencyLists() []map[string]string {
	return []map[string]string{m.Dependencies, m.DevDependencies, m.PeerDependencies, m.OptionalDependencies}
}

// versionOf returns the version that the package asks for.
func (m *manifest) versionOf(name string) (version string, isListed bool) {
	for _, list := range m.dependencyLists() {
		if version, isListed := list[name]; isListed {
			return version, true
		}
	}
	return "", false
}

type decodedKey[T any] struct{}

// decode returns nil for a file that is not there or is no JSON. A field of an unexpected type is left out.
func decode[T any](file *checker.File) *T {
	if file == nil {
		return nil
	}
	return checker.Derive(file, decodedKey[T]{}, func() *T {
		parsed, err := jsonc.Parse(jsonc.PlainSpaces(strings.ToValidUTF8(file.Text, "")))
		if err != nil {
			return nil
		}
		parsed.Standardize()
		value := new(T)
		err = json.Unmarshal(parsed.Pack(), value)
		var oddField *json.UnmarshalTypeError
		if err != nil && !errors.As(err, &oddField) {
			return nil
		}
		return value
	})
}

// IsManifest reports whether a file decides what imports mean.
func IsManifest(name string) bool { return path.Base(name) == packageFile || isConfig(name) }

// Declarations lists the names by which a manifest lets code import something.
func Declarations(file *checker.File) []checker.Declaration {
	forms := map[string]string{}
	if isConfig(file.Path) {
		declareAliases(forms, decode[tsconfig](file))
	} else {
		declarePackage(forms, decode[manifest](file))
	}
	lines := map[string]int{}
	for i, line := range slices.Backward(strings.Split(file.Text, "\n")) {
		if parts := strings.SplitN(line, `"`, 3); len(parts) == 3 {
			lines[parts[1]] = i + 1
		}
	}
	var declarations []checker.Declaration
	for _, name := range slices.Sorted(maps.Keys(forms)) {
		declarations = append(declarations, checker.Declaration{Name: name, Kind: checker.Module, Form: forms[name], Line: lines[name]})
	}
	return declarations
}

func declareAliases(forms map[string]string, written *tsconfig) {
	if written == nil {
		return
	}
	options := written.CompilerOptions
	for pattern, targets := range options.Paths {
		forms[pattern] = strings.Join(targets, " ")
	}
	// An alias such as "@/*" has no word, but each import that uses it has this one.
	forms["from"] = strings.Join(slices.Sorted(maps.Keys(options.Paths)), " ")
	if options.BaseURL != nil {
		forms["from"] += " " + *options.BaseURL
	}
}

func declarePackage(forms map[string]string, written *manifest) {
	if written == nil {
		return
	}
	for _, list := range written.dependencyLists() {
		for name := range list {
			forms[name] = ""
		}
	}
	for name, files := range written.Imports {
		forms[name] = strings.Join(files, " ")
	}
	for name := range written.Exports {
		forms[path.Join(written.Name, name)] = ""
	}
	if written.Name != "" {
		forms[written.Name] = ""
	}
}
