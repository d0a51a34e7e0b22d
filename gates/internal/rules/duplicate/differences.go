package duplicate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gitgm/gates/internal/code/source"
	"gitgm/gates/internal/code/words"
	"gitgm/gates/phrase"
)

// needsParameter reports whether the lead, as it stands, may do another job than the new function.
func (r *repeat) needsParameter() bool {
	return r.lead.edits > 0 || r.lead.likeness < sureCopy && nameOtherThings(r.fn.Name, r.lead.Name)
}

// nameOtherThings reports whether two names differ only in what they work on, as deleteUser and deleteOrder do.
func nameOtherThings(a, b string) bool {
	ours := words.Stems(a)
	theirs := words.Stems(b)
	if len(ours) != len(theirs) || len(ours) == 0 || ours[0] != theirs[0] {
		return false
	}
	for i, term := range ours {
		if !slices.Contains(theirs, term) && !slices.Contains(words.Related(term), theirs[i]) {
			return true
		}
	}
	return false
}

// signatureNote says why the new function's arguments may not fit the lead, or is empty.
func (r *repeat) signatureNote() string {
	if r.lead.code.Function == nil {
		return ""
	}
	// The parameter on which a method is called is no argument of it.
	ours := slices.DeleteFunc(slices.Clone(r.fn.Params), func(p source.Param) bool {
		return p.Name != "" && p.Name == r.lead.route.Receiver
	})
	theirs := r.lead.code.Params
	if len(ours) != len(theirs) {
		if hasSpareOptions(theirs, len(ours)) {
			return ""
		}
		return fmt.Sprintf("it takes %s, not %d", phrase.Count(len(theirs), "parameter"), len(ours))
	}
	wanted := typesLacking(ours, theirs)
	taken := typesLacking(theirs, ours)
	if len(wanted) == 0 || len(taken) != len(wanted) || slices.ContainsFunc(taken, openType.MatchString) {
		return ""
	}
	return fmt.Sprintf("it takes %s, not %s, so widen it or convert", strings.Join(taken, " and "), strings.Join(wanted, " and "))
}

// hasSpareOptions reports whether optional parameters let a list take another number of arguments.
func hasSpareOptions(params []source.Param, arguments int) bool {
	firstOptional := slices.IndexFunc(params, func(p source.Param) bool { return p.Optional })
	return firstOptional >= 0 && firstOptional <= arguments
}

// typesLacking lists the stated types of some parameters that the others do not have, in whatever order.
func typesLacking(params, others []source.Param) []string {
	others = slices.Clone(others)
	var lacking []string
	for _, param := range params {
		at := slices.IndexFunc(others, func(other source.Param) bool { return bareType(other.Type) == bareType(param.Type) })
		switch {
		case at >= 0:
			others = slices.Delete(others, at, at+1)
		case param.Type != "":
			lacking = append(lacking, param.Type)
		}
	}
	return lacking
}

var (
	// openType finds a type parameter, or a type that takes anything.
	openType = regexp.MustCompile(`\b([A-Z]|[Aa]ny|unknown|[Oo]bject|impl)\b|interface ?\{`)
	// qualifiers are what two files may write differently for one type.
	qualifiers = regexp.MustCompile(`\w+(\.|::)|\s`)
)

func bareType(written string) string { return qualifiers.ReplaceAllString(written, "") }
