package overlap

import (
	"slices"
	"strings"
	"testing"
)

func FuzzSeries(f *testing.F) {
	f.Add("V1.2__add.up.sql", "revision = 'b'\ndown_revision = 'a'\n")
	f.Add("adr-007-x.md", "message A {\n  int32 a = 1;\n  enum B { C = 0; }\n}\n")
	f.Fuzz(func(t *testing.T, name, text string) {
		if m, ok := parseMember(".", name); ok && (!strings.HasPrefix(name, m.prefix) || strings.Contains(m.title(), ".")) {
			t.Errorf("%q became %+v", name, m)
		}
		for _, taken := range slices.Concat(alembicSlots("a.py", text), protoSlots("a.proto", text)) {
			if line := taken.place.Line; line < 1 || line > strings.Count(text, "\n")+1 {
				t.Errorf("a slot is on line %d", line)
			}
		}
	})
}
