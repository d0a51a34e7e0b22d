package breaks

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
)

// callFits reports whether the use at i still suits a function's new signature.
func (u userFile) callFits(i int, name changedName) bool {
	functions := u.Language.Functions
	old := name.Old
	now := name.New
	if u.text(i+1) != "(" { // it is passed as a value
		return !functions.ExactValues || slices.Equal(old.types(), now.types()) && slices.Equal(old.Results, now.Results)
	}
	count, keywords, spread := u.arguments(i + 1)
	if functions.Overloads && !old.takes(count, true) {
		return true // it means another overload
	}
	if !spread && !now.takes(count, len(now.Params) >= len(old.Params)) {
		return false
	}
	if now.Async && !old.Async && !u.waitsFor(i) {
		return false
	}
	for _, keyword := range keywords {
		named := func(p source.Param) bool { return p.Name == keyword }
		if slices.ContainsFunc(old.Params, named) && !slices.ContainsFunc(now.Params, named) {
			return false
		}
	}
	if functions.Untyped {
		return true
	}
	used := min(count, len(old.Params), len(now.Params))
	keepsResults := len(old.Results) == 0 || slices.Equal(old.Results, now.Results)
	return keepsResults && slices.EqualFunc(old.types()[:used], now.types()[:used], accepts)
}

// anyTypes take a value of every type.
var anyTypes = []string{"any", "unknown", "interface{}"}

// accepts reports whether a parameter's new type still takes what the old one did.
func accepts(old, now string) bool {
	if old == "" || old == now || slices.Contains(anyTypes, now) {
		return true
	}
	union := strings.Split(strings.ReplaceAll(now, " ", ""), "|")
	return now == old+"?" || slices.Contains(union, old)
}

// waitsFor reports whether the call at i already treats its result as a promise.
func (u userFile) waitsFor(i int) bool {
	after := u.text(u.After(i+1) + 1)
	for u.text(i-1) == "." {
		i -= 2
	}
	return u.isAny(i-1, "await", "void") || after == "then" || after == "catch"
}

// arguments reads the call whose bracket is at open.
func (u userFile) arguments(open int) (count int, keywords []string, spread bool) {
	starts := true
	for i := open + 1; i < u.After(open)-1; i = max(u.After(i), i+1) {
		if starts {
			count++
			if u.text(i+1) == "=" || u.text(i+1) == ":" {
				keywords = append(keywords, u.text(i))
			}
			spread = spread || u.Language.Functions.Untyped && u.isAny(i, "*", "**")
		}
		starts = u.text(i) == ","
		spread = spread || u.text(i) == "..."
	}
	return count, keywords, spread
}
