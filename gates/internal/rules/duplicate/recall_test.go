package duplicate_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gitgm/gates"
	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
	"gitgm/gitops"
)

const samplesPerRepository = 150

// specimen is a real function, as lines of text.
type specimen struct {
	path  string
	file  *source.File
	fn    *source.Function
	lines []string
}

// mutations each take a renamed copy further. They return nil where the function offers no place.
var mutations = []struct {
	name  string
	apply func(*rand.Rand, specimen, []string) []string
}{
	{"renamed", func(_ *rand.Rand, _ specimen, lines []string) []string { return lines }},
	{"one added", addStatement},
	{"one dropped", dropStatement},
	{"one changed", changeStatement},
	{"added, changed", func(r *rand.Rand, s specimen, lines []string) []string {
		return addStatement(r, s, changeStatement(r, s, lines))
	}},
}

// TestRecall measures how many mutated copies of real functions are named. It runs
// on the repositories that GM_RECALL lists; see docs/accuracy.md.
func TestRecall(t *testing.T) {
	if os.Getenv("GM_RECALL") == "" {
		t.Skip("set GM_RECALL to a list of checkouts")
	}
	tried := map[string]int{}
	found := map[string]int{}
	for _, dir := range filepath.SplitList(os.Getenv("GM_RECALL")) {
		project, err := gates.Open(t.Context(), gates.Options{Dir: dir})
		if err != nil {
			t.Fatal(err)
		}
		random := rand.New(rand.NewPCG(1, 2))
		for _, s := range specimens(t, project.Repo(), random) {
			for _, mutation := range mutations {
				lines := mutation.apply(random, s, rename(s))
				if lines == nil {
					continue
				}
				cell := fmt.Sprintf("%-14s  %s", mutation.name, sizeOf(s))
				tried[cell]++
				if isNamed(t, project, s, lines) {
					found[cell]++
				} else if os.Getenv("GM_RECALL_MISSES") != "" {
					t.Logf("missed, %s, %s:%d\n%s", cell, s.path, s.fn.Line, strings.Join(lines, "\n"))
				}
			}
		}
		project.Close()
	}
	for _, cell := range slices.Sorted(maps.Keys(tried)) {
		t.Logf("%s  %3d%% of %d", cell, 100*found[cell]/tried[cell], tried[cell])
	}
	if len(found) == 0 {
		t.Error("no copy was named")
	}
}

func sizeOf(s specimen) string {
	switch {
	case len(s.lines) <= 8:
		return " 5 to  8 lines"
	case len(s.lines) <= 20:
		return " 9 to 20 lines"
	}
	return "21 to 80 lines"
}

func isNamed(t *testing.T, project *gates.Project, s specimen, lines []string) bool {
	name := path.Join(path.Dir(s.path), "fresh_"+path.Base(s.path))
	content := strings.Join(lines, "\n") + "\n"
	result, err := project.Check(gates.CheckOptions{Gates: []string{"duplicate"}, Edits: map[string][]byte{name: []byte(content)}})
	if err != nil {
		t.Fatal(err)
	}
	return slices.ContainsFunc(result.Findings, func(f gates.Finding) bool { return f.Rule == "duplicate/copy" })
}

// specimens samples the functions that can stand alone in a file, outside tests and examples.
func specimens(t *testing.T, repo *gitops.Repo, random *rand.Rand) []specimen {
	head, err := repo.ResolveCommit("HEAD")
	if err != nil {
		t.Fatal(err)
	}
	files, _ := repo.FilesAt(head).List()
	var all []specimen
	for _, f := range files {
		if _, known := language.Of(f.Path); !known || source.IsTest(f.Path) ||
			strings.HasPrefix(f.Path, "examples/") || strings.HasPrefix(f.Path, "docs/") {
			continue
		}
		content, _ := repo.Objects.ReadBlob(f.ID)
		file := source.Parse(f.Path, content)
		if file == nil || source.IsGenerated(f.Path, content) {
			continue
		}
		lines := strings.Split(string(content), "\n")
		for i := range file.Functions {
			fn := &file.Functions[i]
			alone := file.Tokens[fn.Start].Column == 0 && fn.Name != "main" && fn.Name != "init" && !fn.Test &&
				!strings.Contains(lines[fn.Line-1], "."+fn.Name)
			if size := fn.EndLine - fn.Line + 1; alone && size >= 5 && size <= 80 && len(fn.Body) > 0 && fn.Body[len(fn.Body)-1].Line-fn.Body[0].Line >= 2 {
				all = append(all, specimen{f.Path, file, fn, lines[fn.Line-1 : fn.EndLine]})
			}
		}
	}
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	return all[:min(len(all), samplesPerRepository)]
}

var (
	declared  = regexp.MustCompile(`(?m)^\s*(?:for \(?|if )?(?:const |let |var |int |size_t )?(?:mut )?(\w+)(?:, (\w+))? (?::=|=|in|of) `)
	reference = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?:\.\.\.|\.|->|::)?\w+`)
	simple    = regexp.MustCompile(`^\s+(?:const |let )?[\w.]+(?:, \w+)?(?: :?= [^{\[(]*(?:\(.*\))?|\(.*\));?$`)
)

// rename gives the function, its parameters and its variables other names.
func rename(s specimen) []string {
	text := strings.Join(s.lines, "\n")
	names := map[string]string{s.fn.Name: "anotherOne"}
	for _, param := range s.fn.Params {
		names[param.Name] = fmt.Sprintf("arg%c", 'A'+len(names)%26)
	}
	for _, match := range declared.FindAllStringSubmatch(text, -1) {
		for _, name := range match[1:] {
			if name != "" && name != "_" && names[name] == "" {
				names[name] = fmt.Sprintf("local%d", len(names))
			}
		}
	}
	return strings.Split(reference.ReplaceAllStringFunc(text, func(word string) string {
		if name, spread := strings.CutPrefix(word, "..."); spread && names[name] != "" {
			return "..." + names[name]
		} else if names[word] != "" {
			return names[word]
		}
		return word
	}), "\n")
}

// statement picks a line that is a whole simple statement.
func statement(random *rand.Rand, lines []string) (at int, indent string) {
	for _, i := range random.Perm(len(lines)) {
		if i > 0 && simple.MatchString(lines[i]) && !strings.HasSuffix(lines[i], ",") {
			return i, lines[i][:len(lines[i])-len(strings.TrimLeft(lines[i], " \t"))]
		}
	}
	return -1, ""
}

func addStatement(random *rand.Rand, s specimen, lines []string) []string {
	if lines == nil {
		return nil
	}
	at, indent := statement(random, lines)
	if at < 0 {
		at = int(s.fn.Body[0].Line) - s.fn.Line
		indent = strings.Repeat(" ", int(s.fn.Body[0].Column))
	}
	if at == 0 {
		return nil
	}
	return slices.Insert(lines, at, indent+`logger.debug("working on it", argB);`)
}

func dropStatement(random *rand.Rand, _ specimen, lines []string) []string {
	if at, _ := statement(random, lines); at >= 0 {
		return slices.Delete(lines, at, at+1)
	}
	return nil
}

func changeStatement(random *rand.Rand, _ specimen, lines []string) []string {
	at, indent := statement(random, lines)
	if at < 0 {
		return nil
	}
	target, _, assigns := strings.Cut(lines[at], "= ")
	lines[at] = indent + "prepare(argB);"
	if assigns {
		lines[at] = target + "= prepare(argB);"
	}
	return lines
}
