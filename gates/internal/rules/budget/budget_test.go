package budget

import "testing"

func TestGivesCoverage(t *testing.T) {
	for report, want := range map[string]bool{
		"Audited 12 of 40 files.": true, "**Audited:** 3/9": true, "I read 1,200 lines of the 5,000": true,
		"audited X of Y": false, "Let me look at one more.": false, "Read 3 files. Most of 2024 is fine": false,
	} {
		if givesCoverage(report) != want {
			t.Errorf("%q: want %v", report, want)
		}
	}
}
