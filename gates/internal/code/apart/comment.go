package apart

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/shape"
)

var onPurpose = []string{"intentionally duplicated", "intentionally copied", "deliberately duplicated", "duplicated from", "duplicated here", "copied from", "keep in sync with", "kept in sync with", "nolint:dupl"}

func isOnPurpose(ours, theirs shape.Function) bool {
	doc := strings.ToLower(strings.Join(strings.Fields(ours.Doc), " "))
	return ours.Doc != theirs.Doc && slices.ContainsFunc(onPurpose, func(phrase string) bool { return strings.Contains(doc, phrase) })
}
