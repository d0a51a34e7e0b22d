package golang

import (
	"cmp"
	"errors"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"sort"
	"strings"
)

// class is what an error of go/types is about.
type class int

const (
	ignored class = iota
	undeclaredName
	undeclaredImported
	missingMember
	missingKey
	wrongFieldCount
	wrongValueCount
	wrongOperand
	redeclared
	noNewVariable
	unusedVariable
)

// classOf knows the codes of Go's internal/types/errors, whose numbers never change. The codes
// for a value that cannot be assigned are not here: [typed.misfits] judges those, and sees more.
func classOf(code int64) class {
	switch code {
	case 75, 120: // UndeclaredName, UndeclaredLabel
		return undeclaredName
	case 73, 74: // UndeclaredImportedName, UnexportedName
		return undeclaredImported
	case 76: // MissingFieldOrMethod
		return missingMember
	case 66: // MissingLitField
		return missingKey
	case 65: // InvalidStructLit
		return wrongFieldCount
	case 17, 103, 126: // WrongAssignCount, WrongResultCount, WrongArgCount
		return wrongValueCount
	case 18, 25, 41, 42, 45, 46, // UnassignableOperand, NotAType, TooManyValues, NotAnExpr, UndefinedOp, MismatchedTypes
		49, 50, 51, 54, 71, // UnaddressableOperand, InvalidIndirection, NonIndexableOperand, NonSliceableOperand, InvalidLit
		72, 78, 90, 94, 96, // AmbiguousSelector, NonVariadicDotDotDot, InvalidLen, InvalidAssert, InvalidConversion
		105, 108, 109, 125, 127, // InvalidCond, InvalidIterVar, InvalidRangeExpr, InvalidMethodExpr, InvalidCall
		136, 137: // NotAGenericType, WrongTypeArgCount
		return wrongOperand
	case 10, 33, 121: // DuplicateDecl, DuplicateFieldAndMethod, DuplicateLabel
		return redeclared
	case 19: // NoNewVar
		return noNewVariable
	case 101: // UnusedVar
		return unusedVariable
	}
	return ignored
}

// problem is an error of go/types.
type problem struct {
	class class
	pos   token.Pos
	// other is the further place that the error names, such as the first of two declarations.
	other token.Pos
	// node is the smallest at pos. It is nil outside the focus.
	node ast.Node
}

type problems []*problem

func (list *problems) add(err error) {
	var reported types.Error
	if !errors.As(err, &reported) {
		return
	}
	// Package types documents this field as one to be read by reflection.
	class := classOf(reflect.ValueOf(reported).FieldByName("go116code").Int())
	isContinued := strings.HasPrefix(reported.Msg, "\t")
	switch {
	case class == ignored:
	case !isContinued:
		*list = append(*list, &problem{class: class, pos: reported.Pos})
	case class == redeclared:
		// Either of the two may be the one in focus.
		first := (*list)[len(*list)-1]
		first.other = reported.Pos
		*list = append(*list, &problem{class: class, pos: reported.Pos, other: first.pos})
	}
}

func (list problems) sort() {
	slices.SortStableFunc(list, func(a, b *problem) int { return cmp.Compare(a.pos, b.pos) })
}

// locate is given each node in focus, after the nodes around it.
func (list problems) locate(node ast.Node) {
	if len(list) == 0 {
		return
	}
	start := node.Pos()
	if signature, isSignature := node.(*ast.FuncType); isSignature {
		start = signature.Params.Pos() // its span takes in the receiver and the name, which are no part of it
	}
	end := node.End()
	first := sort.Search(len(list), func(i int) bool { return list[i].pos >= start })
	for _, p := range list[first:] {
		if p.pos >= end {
			return
		}
		p.node = node
	}
}
