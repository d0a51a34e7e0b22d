package golang

import (
	"go/token"
	"go/types"
	"strings"
)

// libraryTypes are common types of libraries that are neither aliases nor interfaces, by import path.
// They get a name and no shape, so nothing is said of their members.
var libraryTypes = map[string]string{
	"database/sql":                  "NullBool NullFloat64 NullInt32 NullInt64 NullString NullTime",
	"log/slog":                      "Level",
	"math/big":                      "Float Int Rat",
	"net":                           "IP",
	"net/netip":                     "Addr AddrPort Prefix",
	"net/url":                       "URL",
	"regexp":                        "Regexp",
	"sync/atomic":                   "Bool Int32 Int64 Uint32 Uint64",
	"time":                          "Duration Location Month Time Weekday",
	"github.com/google/uuid":        "UUID",
	"github.com/shopspring/decimal": "Decimal",
}

// isLibraryNumber is for those of them that take a constant number.
func isLibraryNumber(name string) bool {
	return name == "Duration" || name == "Level" || name == "Month" || name == "Weekday"
}

// unseenPackage declares a library's common types, which must be the same for each part that imports it.
func (m *importer) unseenPackage(path string) *types.Package {
	if known := m.libraries[path]; known != nil {
		return known
	}
	unseen := types.NewPackage(path, m.names[path])
	for name := range strings.FieldsSeq(libraryTypes[path]) {
		object := types.NewTypeName(token.NoPos, unseen, name, nil)
		types.NewNamed(object, types.Typ[types.Invalid], nil)
		unseen.Scope().Insert(object)
		m.libraries[path] = unseen
	}
	return unseen
}

func isLibraryType(of types.Type) bool {
	named, isNamed := types.Unalias(of).(*types.Named)
	return isNamed && named.Obj().Pkg() != nil && named.Obj().Pos() == token.NoPos && libraryTypes[named.Obj().Pkg().Path()] != ""
}

// mixesLibraryAndBasic reports whether a value of a basic type goes to a library's type that cannot take it, or the reverse.
func (f flow) mixesLibraryAndBasic() bool {
	if isLibraryType(f.from) {
		_, isBasic := shapeOf(f.to).(*types.Basic)
		return isBasic
	}
	basic, isBasic := shapeOf(f.from).(*types.Basic)
	if !isBasic || !isLibraryType(f.to) || basic.Kind() == types.UntypedNil {
		return false
	}
	isConstantNumber := basic.Info()&types.IsUntyped != 0 && basic.Info()&types.IsNumeric != 0
	return !isConstantNumber || !isLibraryNumber(typeName(f.to))
}
