package similar

import (
	"path"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// TestSmallRepository needs no base, so it guards the stored weights on every run.
func TestSmallRepository(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/pairs.txtar")
	if err != nil {
		t.Fatal(err)
	}
	folders := map[string][]Function{}
	for _, file := range archive.Files {
		folders[path.Dir(file.Name)] = append(folders[path.Dir(file.Name)], functionsOf(file.Name, string(file.Data))...)
	}
	var base corpus
	base.add(folders["old"]...)
	named := 0
	for i, query := range folders["new"] {
		first := Rank(query, base.all, NewCorpus(&base))[0]
		if first.Candidate != i {
			t.Errorf("%s is nearest to %s", query.Profile.name, base.all[first.Candidate].Profile.name)
		} else if first.Duplicate {
			named++
		} else {
			t.Logf("%s is not named", query.Profile.name)
		}
	}
	if named*3 < len(base.all)*2 {
		t.Errorf("%d of %d rewrites are named, want two in three", named, len(base.all))
	}
	for _, query := range folders["other"] {
		for _, m := range Rank(query, base.all, NewCorpus(&base)) {
			if m.Duplicate {
				t.Errorf("%s is taken for %s", query.Profile.name, base.all[m.Candidate].Profile.name)
			}
		}
	}
}
