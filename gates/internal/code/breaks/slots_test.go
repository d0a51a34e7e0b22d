package breaks

import (
	"slices"
	"strings"
	"testing"
)

func FuzzSlots(f *testing.F) {
	f.Add("revision = 'b'\ndown_revision = 'a'\n")
	f.Add("message A {\n  int32 a = 1;\n  enum B { C = 0; }\n}\n")
	f.Fuzz(func(t *testing.T, text string) {
		for _, taken := range slices.Concat(alembicSlots("a.py", text), protoSlots("a.proto", text)) {
			if line := taken.place.Line; line < 1 || line > strings.Count(text, "\n")+1 {
				t.Errorf("a slot is on line %d", line)
			}
		}
	})
}
