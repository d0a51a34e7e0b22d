package config

import (
	"strings"
	"testing"
)

func TestBracesBetweenStarsDoNotStallAMatch(t *testing.T) {
	globs := Globs{strings.Repeat("*{a}", 30) + "b"}
	name := strings.Repeat("a", 100)
	if globs.Match(name) || !globs.Match(name+"b") {
		t.Error("only the name that ends in b should match")
	}
}
