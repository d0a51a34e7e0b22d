package config

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"gitgm/prd/braces"
)

// Duration is a length of time, such as 90s, 36h, 14d, "2 weeks" or never, which is 0.
type Duration time.Duration

var timeUnits = map[string]time.Duration{
	"second": time.Second, "minute": time.Minute, "hour": time.Hour,
	"d": 24 * time.Hour, "day": 24 * time.Hour, "w": 7 * 24 * time.Hour, "week": 7 * 24 * time.Hour,
}

// UnmarshalYAML takes days and weeks beside Go's units.
func (d *Duration) UnmarshalYAML(node *yaml.Node) error {
	text := strings.ToLower(strings.ReplaceAll(node.Value, " ", ""))
	if text == "never" {
		*d = 0
		return nil
	}
	if length, err := time.ParseDuration(text); err == nil && length >= 0 {
		*d = Duration(length)
		return nil
	}
	unit := strings.TrimLeft(text, "0123456789.")
	count, err := strconv.ParseFloat(strings.TrimSuffix(text, unit), 64)
	length := count * float64(timeUnits[strings.TrimSuffix(unit, "s")])
	if err != nil || timeUnits[strings.TrimSuffix(unit, "s")] == 0 || length >= 1<<63 {
		return fmt.Errorf("%q is not a length of time: write one like 14d, 36h or never", node.Value)
	}
	*d = Duration(length)
	return nil
}

// UnmarshalYAML takes one pattern as well as a list.
func (g *Globs) UnmarshalYAML(node *yaml.Node) error {
	patterns := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		patterns = node.Content
	}
	for _, pattern := range patterns {
		pattern = resolved(pattern)
		if pattern.Kind != yaml.ScalarNode {
			return fmt.Errorf(`it takes a list of patterns, such as ["docs/**"]`)
		}
		if isTooLarge(pattern.Value) {
			return fmt.Errorf("%.40q is past the limit of %d bytes and %d choices from its braces: split it", pattern.Value, maxPattern, braces.MaxChoices)
		}
		if !doublestar.ValidatePattern(pattern.Value) {
			return fmt.Errorf("%q is not a valid pattern: a bracket or a brace is left open", pattern.Value)
		}
		if pattern.Value != "" {
			*g = append(*g, pattern.Value)
		}
	}
	return nil
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// maxPattern keeps matching a pattern cheap.
const maxPattern = 1024

func isTooLarge(pattern string) bool {
	if len(pattern) > maxPattern {
		return true
	}
	_, err := braces.Expand(pattern, braces.Escapes)
	return errors.Is(err, braces.ErrTooMany)
}
