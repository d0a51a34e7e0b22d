package similar

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gitgm/gates/internal/code/source"
)

var clonesFlag = flag.String("clones", "", "folder with each project of testdata/real as OWNER+NAME or OWNER+NAME/repo")

// project reads the commits of a public project, each blob once.
type project struct {
	t      testing.TB
	folder string
	asks   io.Writer
	blobs  *bufio.Reader
	read   map[string][]located
}

// located is a function and where it stands.
type located struct {
	Function
	line int
}

func openProject(t testing.TB, name string) *project {
	p := &project{t: t, folder: filepath.Join(*clonesFlag, strings.Replace(name, "/", "+", 1)), read: map[string][]located{}}
	if inner, _ := filepath.Glob(filepath.Join(p.folder, "repo")); inner != nil { // the pattern is well formed
		p.folder = inner[0]
	}
	batch := exec.CommandContext(t.Context(), "git", "-C", p.folder, "cat-file", "--batch")
	asks, errAsks := batch.StdinPipe()
	blobs, errBlobs := batch.StdoutPipe()
	if err := batch.Start(); err != nil || errAsks != nil || errBlobs != nil {
		t.Fatal(name, err, errAsks, errBlobs)
	}
	p.asks = asks
	p.blobs = bufio.NewReader(blobs)
	return p
}

// content is empty for a blob that the clone lacks.
func (p *project) content(blob string) []byte {
	fmt.Fprintln(p.asks, blob)
	head, err := p.blobs.ReadString('\n')
	if err != nil {
		p.t.Fatal(p.folder, err)
	}
	var size int
	if _, err := fmt.Sscanf(head, blob+" blob %d", &size); err != nil {
		return nil
	}
	content := make([]byte, size+1)
	if _, err := io.ReadFull(p.blobs, content); err != nil {
		p.t.Fatal(p.folder, err)
	}
	return content[:size]
}

// snapshot is the functions of one commit, less those of tests.
type snapshot struct {
	corpus
	places []located
}

// at gives the first function that starts within some lines of a file.
func (s *snapshot) at(path string, first, last int) (Function, bool) {
	i := slices.IndexFunc(s.places, func(l located) bool { return l.Path == path && first <= l.line && l.line <= last })
	if i < 0 {
		return Function{}, false
	}
	return s.places[i].Function, true
}

var copiedIn = []string{"vendor", "_vendor", "node_modules", "third_party", "dist"}

func (p *project) snapshot(commit string) *snapshot {
	listing, err := exec.CommandContext(p.t.Context(), "git", "-C", p.folder, "ls-tree", "-rz", "--format=%(objectname) %(path)", commit).Output()
	if err != nil {
		p.t.Fatal(p.folder, commit, err)
	}
	s := &snapshot{}
	for entry := range strings.SplitSeq(string(listing), "\x00") {
		blob, name, _ := strings.Cut(entry, " ")
		isCopiedIn := slices.ContainsFunc(strings.Split(name, "/"), func(folder string) bool { return slices.Contains(copiedIn, folder) })
		if path.Ext(name) == "" || !source.MayHoldCode(name) || source.IsOnlyTest(name) || isCopiedIn {
			continue
		}
		if _, known := p.read[entry]; !known {
			p.read[entry] = locatedIn(name, p.content(blob))
		}
		for _, f := range p.read[entry] {
			s.add(f.Function)
			s.places = append(s.places, f)
		}
	}
	return s
}

func locatedIn(name string, content []byte) []located {
	file := source.Parse(name, content)
	if file == nil || source.IsGenerated(name, content) || source.IsTestFile(name, file) {
		return nil
	}
	var found []located
	for i := range file.Functions {
		if fn := &file.Functions[i]; !fn.Test {
			found = append(found, located{functionOf(name, file, fn), fn.Line})
		}
	}
	return found
}
