package glob

import (
	"cmp"
	"slices"
	"strings"
)

// Intersect returns a path that both patterns match, if there can be one. The
// path need not exist.
func Intersect(a, b *Pattern) (path string, ok bool) {
	if !strings.HasPrefix(a.prefix, b.prefix) && !strings.HasPrefix(b.prefix, a.prefix) {
		return "", false
	}
	if b.literal && (!a.literal || len(b.Text) < len(a.Text)) {
		a, b = b, a
	}
	if a.literal {
		// A plain path counts as a folder when the other pattern lies inside it.
		if a.Match(b.Text) {
			return b.example(), true
		}
		return a.Text, !b.literal && b.Match(a.Text)
	}
	for _, x := range a.choices {
		for _, y := range b.choices {
			if names, ok := meet(x, y, false); ok {
				return strings.Join(names, "/"), true
			}
		}
	}
	return "", false
}

// MeetInAnyCase reports whether two patterns that do not intersect would, on a file system that ignores case.
func MeetInAnyCase(a, b *Pattern) bool {
	if a.lower == nil && b.lower == nil {
		return false
	}
	_, ok := Intersect(cmp.Or(a.lower, a), cmp.Or(b.lower, b))
	return ok
}

func (p *Pattern) example() string {
	if p.literal {
		return p.Text
	}
	names, _ := meet(p.choices[0], p.choices[0], false)
	return strings.Join(names, "/")
}

// meet finds a path that two lists of segments both match. With plain set, y
// holds names and not patterns.
func meet(x, y []string, plain bool) ([]string, bool) {
	both := meetName
	deep := func(segment string) bool { return segment == "**" }
	deepY := deep
	if plain {
		both = func(segment, name string) (string, bool) { return name, matchName(segment, name) }
		deepY = func(string) bool { return false }
	}
	return product(x, y, deep, deepY, both, "x")
}

// meetName finds a name that two segments both match.
func meetName(x, y string) (string, bool) {
	if !strings.ContainsAny(x, "*?") {
		return x, x != "" && matchName(y, x)
	}
	if !strings.ContainsAny(y, "*?") {
		return y, y != "" && matchName(x, y)
	}
	star := func(r rune) bool { return r == '*' }
	name, ok := product([]rune(x), []rune(y), star, star, meetRune, 'x')
	return string(name), ok
}

func meetRune(x, y rune) (rune, bool) {
	wildX := x == '*' || x == '?'
	wildY := y == '*' || y == '?'
	switch {
	case wildX && wildY:
		return 'x', true
	case wildX:
		return y, true
	default:
		return x, wildY || x == y
	}
}

// product walks two patterns in step, and returns a sequence, never empty,
// that both match. The same walk serves names made of characters and paths
// made of names: a repeating element matches any number of elements, and both
// gives an element that two elements match.
func product[T any](x, y []T, repeatsX, repeatsY func(T) bool, both func(T, T) (T, bool), filler T) ([]T, bool) {
	seen := make([]bool, (len(x)+1)*(len(y)+1))
	var reversed []T
	var walk func(i, j int) bool
	walk = func(i, j int) bool {
		if i == len(x) && j == len(y) {
			return true
		}
		if seen[i*(len(y)+1)+j] {
			return false
		}
		seen[i*(len(y)+1)+j] = true
		stayX := i < len(x) && repeatsX(x[i])
		stayY := j < len(y) && repeatsY(y[j])
		if stayX && walk(i+1, j) {
			return true
		}
		if stayY && walk(i, j+1) {
			return true
		}
		oneEnded := i == len(x) || j == len(y)
		if oneEnded || stayX && stayY {
			return false
		}
		element, ok := both(x[i], y[j])
		if !stayX {
			i++
		}
		if !stayY {
			j++
		}
		ok = ok && walk(i, j)
		if ok {
			reversed = append(reversed, element)
		}
		return ok
	}
	if !walk(0, 0) {
		return nil, false
	}
	if len(reversed) == 0 {
		return []T{filler}, true
	}
	slices.Reverse(reversed)
	return reversed, true
}
