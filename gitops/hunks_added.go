package gitops

import "slices"

// OnlyAdds reports whether an edit keeps every line that was there.
func OnlyAdds(before, after []byte) bool {
	// A last line with no line end gets one when another follows it.
	hunks := Hunks(WithLineEnd(before), WithLineEnd(after))
	return !slices.ContainsFunc(hunks, func(hunk Hunk) bool { return hunk.OldLines > 0 })
}

// WithLineEnd ends a last line that has no end. It leaves its argument as it is.
func WithLineEnd(text []byte) []byte {
	if len(text) == 0 || text[len(text)-1] == '\n' {
		return text
	}
	return append(slices.Clip(text), '\n')
}
