package overlap

import (
	"strings"
	"testing"
)

func FuzzSeries(f *testing.F) {
	f.Add("V1.2__add.up.sql")
	f.Add("adr-007-x.md")
	f.Fuzz(func(t *testing.T, name string) {
		if m, ok := parseMember(".", name); ok && (!strings.HasPrefix(name, m.prefix) || strings.Contains(m.title(), ".")) {
			t.Errorf("%q became %+v", name, m)
		}
	})
}
