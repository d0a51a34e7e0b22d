// Package lazy puts off work that most runs of git gm never need.
package lazy

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression on its first use.
func Pattern(text string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(text) })
}
