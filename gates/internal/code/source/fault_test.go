package source_test

import (
	"strings"
	"testing"

	"gitgm/gates"
	"gitgm/gates/internal/code/language"
	"gitgm/gates/internal/code/source"
	"gitgm/gitops/gittest"
)

func TestAPanicReachesTheVerdict(t *testing.T) {
	repo := gittest.New(t)
	repo.Write(".gm.yml", "profile: strict\n")
	repo.Commit("Start")
	repo.Write("cart.py", "def total(cart):\n    return sum(cart)\n")
	source.BreakParser(t, language.Python)
	project, err := gates.Open(t.Context(), gates.Options{Dir: repo.Dir, Env: gittest.Env()})
	if err != nil {
		t.Fatal(err)
	}
	defer project.Close()
	result, err := project.Check(gates.CheckOptions{Gates: []string{"duplicate"}})
	if err != nil {
		t.Fatal(err)
	}
	if result.OK || len(result.Findings) != 1 {
		t.Fatalf("the verdict is %+v", result)
	}
	found := result.Findings[0]
	if found.Rule != "duplicate/incomplete" || found.Path != "cart.py" || !strings.Contains(found.Message, "lost its place") {
		t.Errorf("the finding is %+v", found)
	}
}
