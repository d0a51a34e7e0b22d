package breaks

import (
	"slices"

	"gitgm/gates/internal/code/source"
)

// hasOwnersType reports whether the word at i is a member's type, or a variable that the file declares with that type.
func (u userFile) hasOwnersType(i int, member changedName) bool {
	variable := u.text(i)
	if variable == member.Owner {
		return true
	}
	for _, fn := range slices.Backward(u.Functions) {
		if fn.Start > i || i >= fn.BodyRange().To {
			continue
		}
		if slices.Contains([]string{"self", "this", "Self", "cls"}, variable) {
			return fn.Owner == member.Owner
		}
		return u.declaresWith(source.Range{From: fn.Start, To: i}, variable, member.Owner)
	}
	return u.declaresWith(source.Range{To: i}, variable, member.Owner)
}

// typeLeads may stand between a variable and its type, as in "u := &models.User{".
var typeLeads = []string{":", ":=", "=", "*", "&", "mut", "new"}

func (u userFile) declaresWith(in source.Range, variable, owner string) bool {
	for i := in.From; i < in.To; i++ {
		if u.text(i) != variable {
			continue
		}
		j := i + 1
		for u.isAny(j, typeLeads...) || u.text(j) != owner && u.isAny(j+1, ".", "::") {
			j++
			if u.text(j) == "." || u.text(j) == "::" {
				j++
			}
		}
		if u.text(j) == owner || u.text(j) == "New"+owner {
			return true
		}
	}
	return false
}

// setsField reports whether the word at i is a key in a value of the type: User{Name: x}, or User(name=x).
func (u userFile) setsField(i int, owner string) bool {
	if u.text(i+1) != ":" && u.text(i+1) != "=" {
		return false
	}
	open := i - 1
	for open >= 0 && u.Partner(open) <= i {
		open--
	}
	if u.isAny(open-2, "class", "interface", "struct", "enum") {
		return false
	}
	isValue := u.text(open-1) == owner && !u.isAny(open-2, ")", "->") // and not a function's result type
	isTypedVariable := u.text(open-1) == "=" && u.text(open-2) == owner
	return isValue || isTypedVariable
}
