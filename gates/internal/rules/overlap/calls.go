package overlap

import (
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
)

// untyped languages do not check the types that a signature states.
var untyped = []source.Language{source.Python, source.JavaScript, source.Ruby, source.Shell}

// callFits reports whether the call at i still suits a function's new signature.
func (u userFile) callFits(i int, name changedName) bool {
	if u.text(i+1) != "(" {
		return u.Language != source.Go || slices.Equal(name.Old.types(), name.New.types()) && slices.Equal(name.Old.Results, name.New.Results)
	}
	count, keywords, spread := u.arguments(i + 1)
	if slices.Contains(overloading, u.Language) && !name.Old.takes(count, true) {
		return true // it means another overload
	}
	if !spread && !name.New.takes(count, len(name.New.Params) >= len(name.Old.Params)) || name.New.Async && !name.Old.Async && !u.waitsFor(i) {
		return false
	}
	for _, keyword := range keywords {
		named := func(p source.Param) bool { return p.Name == keyword }
		if slices.ContainsFunc(name.Old.Params, named) && !slices.ContainsFunc(name.New.Params, named) {
			return false
		}
	}
	used := min(count, len(name.Old.Params), len(name.New.Params))
	if slices.Contains(untyped, u.Language) {
		return true
	}
	return slices.EqualFunc(name.Old.types()[:used], name.New.types()[:used], accepts) &&
		(len(name.Old.Results) == 0 || slices.Equal(name.Old.Results, name.New.Results))
}

// takes reports whether a call may have so many arguments. With rest, an optional parameter may be variadic.
func (s *signature) takes(count int, rest bool) bool {
	required := len(slices.DeleteFunc(slices.Clone(s.Params), func(p source.Param) bool { return p.Optional }))
	return count >= required && (count <= len(s.Params) || rest && required < len(s.Params))
}

// accepts reports whether a parameter's new type still takes what the old one did.
func accepts(old, now string) bool {
	return old == now || old == "" || now == old+"?" || slices.Contains([]string{"any", "unknown", "interface{}"}, now) ||
		slices.Contains(strings.Split(strings.ReplaceAll(now, " ", ""), "|"), old)
}

// waitsFor reports whether the call at i already treats its result as a promise.
func (u userFile) waitsFor(i int) bool {
	after := u.text(u.After(i+1) + 1)
	for u.text(i-1) == "." {
		i -= 2
	}
	return slices.Contains([]string{"await", "void"}, u.text(i-1)) || after == "then" || after == "catch"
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
			spread = spread || slices.Contains(untyped, u.Language) && (u.text(i) == "*" || u.text(i) == "**")
		}
		starts = u.text(i) == ","
		spread = spread || u.text(i) == "..."
	}
	return count, keywords, spread
}
