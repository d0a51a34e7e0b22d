package setup

import (
	"strings"
	"testing"

	"gitgm/cmd/git-gm/internal/agent/client"
)

// FuzzParts holds every part to this: added twice is added once, and taken out it is gone.
func FuzzParts(f *testing.F) {
	for _, seed := range []string{
		"", "{}", "text", "text\r\n", "text\r", "#!/bin/sh\nexit 0", "\uFEFF{\r\n\t\"a\": 1, // why\r\n}\r\n",
		`{"hooks": {"Stop": [{"hooks": [{"command": "mine"}]}], "stop": []}}`, `{"hooks": []}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		parts := []part{scriptBlock("git gm\n"), commentBlock("git gm\n")}
		for _, c := range client.All() {
			parts = append(parts, settingsEdit("", c).part)
		}
		for _, p := range parts {
			once, err := p.addTo(content)
			if err != nil || strings.Contains(content, "gm") {
				continue
			}
			if twice, err := p.addTo(once); twice != once || err != nil {
				t.Fatalf("%q became %q: %v", once, twice, err)
			}
			if left, err := p.takeFrom(once); strings.Contains(left, "gm") || err != nil {
				t.Fatalf("%q is left: %v", left, err)
			}
		}
	})
}

func TestSettingsInUTF16(t *testing.T) {
	for _, content := range []string{"\xff\xfe{\x00}\x00", "\xfe\xff\x00{\x00}"} {
		if _, err := parseSettings(content); err == nil || !strings.Contains(err.Error(), "UTF-16") {
			t.Errorf("%q gives %v, which does not name the encoding", content, err)
		}
	}
}
