package language

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

// A mistake in a row would otherwise show only as a file that no gate reads.
func TestRowsAreWellFormed(t *testing.T) {
	for _, row := range All {
		if named, _ := Named(row.Name); named != row {
			t.Errorf("two rows are named %s", row)
		}
		if family, known := Named(row.FamilyName()); !known || family.Family != "" {
			t.Errorf("%s: %q heads no family", row, row.Family)
		}
		if len(row.Files.Extensions) == 0 {
			t.Errorf("%s has no extension", row)
		}
		for _, extension := range row.Files.Extensions {
			if found, _ := Of("a" + strings.ToUpper(extension)); found != row {
				t.Errorf("%s: a file that ends in %s is taken for %v", row, extension, found)
			}
		}
		for _, program := range row.Files.Interpreters {
			if found, _ := RunBy(program); found != row {
				t.Errorf("%s: a script for %s is taken for %v", row, program, found)
			}
		}
		for i, quote := range row.Syntax.Quotes {
			hides := func(earlier Quote) bool { return strings.HasPrefix(quote.Open, earlier.Open) }
			if slices.ContainsFunc(row.Syntax.Quotes[:i], hides) {
				t.Errorf("%s: the quote %s comes after a shorter one, and is never reached", row, quote.Open)
			}
		}
		if row.Syntax.Grammar == KeywordFirst && row.Syntax.FunctionWords == "" {
			t.Errorf("%s has no word that starts a function", row)
		}
	}
}

// Another process has the same rows at other addresses. If those counted, no cache would ever be used again.
func TestTheDigestDependsOnValuesAlone(t *testing.T) {
	saved, err := json.Marshal(All)
	if err != nil {
		t.Fatal(err)
	}
	var copied []*Language
	if err := json.Unmarshal(saved, &copied); err != nil {
		t.Fatal(err)
	}
	if got := digestOf(copied); got != Digest() {
		t.Errorf("a deep copy has the digest %s, and the table %s", got, Digest())
	}
}

func TestANewRowChangesTheDigest(t *testing.T) {
	trial := &Language{Name: "trial", Files: Files{Extensions: []string{".trial"}}}
	if digestOf(append(slices.Clone(All), trial)) == Digest() {
		t.Error("an index that was made without the row would still be used")
	}
}
