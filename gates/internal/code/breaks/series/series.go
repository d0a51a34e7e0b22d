// Package series finds the places in a series that files take by their content, and not by their names.
package series

import (
	"path"
	"strings"

	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/prd/lazy"
)

// Proto checks the numbers of a protocol buffer's fields and enum values.
var Proto = &checker.Checker{
	Name: "proto", Version: 1,
	Reads: func(name string) bool { return path.Ext(name) == ".proto" },
	Check: checkProto,
}

// Alembic checks the revision that a migration follows. With two migrations after one, Alembic refuses to upgrade.
var Alembic = &checker.Checker{
	Name: "alembic", Version: 1,
	Reads:        isMigration,
	Declarations: declareMigration,
	Check:        checkMigration,
}

var (
	downRevision = lazy.Pattern(`^down_revision\b[^=]*=\s*["']([\w.-]+)["']`)
	protoScope   = lazy.Pattern(`^\s*(?:message|enum)\s+(\w+)`)
	protoField   = lazy.Pattern(`(\w+)\s*=\s*(\d+)\s*[;\[]`)
)

func isMigration(name string) bool {
	return path.Ext(name) == ".py" && path.Base(path.Dir(name)) == "versions"
}

func declareMigration(file *checker.File) []checker.Declaration {
	for i, line := range strings.Split(file.Text, "\n") {
		if match := downRevision().FindStringSubmatch(line); match != nil {
			return []checker.Declaration{{Name: match[1], Line: i + 1, Scope: path.Dir(file.Path)}}
		}
	}
	return nil
}

func checkMigration(tree *checker.Tree, file *checker.File, _ checker.Focus) []checker.Fault {
	var faults []checker.Fault
	for _, own := range declareMigration(file) {
		for _, name := range tree.ChangedWith(own.Name) {
			sibling := tree.File(name)
			if sibling == nil || name == file.Path {
				continue
			}
			for _, other := range declareMigration(sibling) {
				if other.Name != own.Name || other.Scope != own.Scope {
					continue
				}
				faults = append(faults, checker.Fault{
					Kind: checker.Taken, Line: own.Line, Symbol: "the place after revision " + own.Name,
					Twin: checker.Place{Path: name, Line: other.Line}, Holders: [2]string{path.Base(file.Path), path.Base(name)},
				})
			}
		}
	}
	return faults
}

// field is a field of a message, or a value of an enum.
type field struct {
	scope, name, number string
	line                int
}

func checkProto(_ *checker.Tree, file *checker.File, _ checker.Focus) []checker.Fault {
	var faults []checker.Fault
	first := map[string]field{}
	for _, f := range protoFields(file.Text) {
		symbol := checker.Symbol(f.scope, f.name)
		slot := "number " + f.number + " of " + f.scope
		if twin, isDoubled := first[symbol]; isDoubled {
			faults = append(faults, checker.Fault{Kind: checker.Doubled, Line: f.line, Symbol: symbol, Twin: checker.Place{Path: file.Path, Line: twin.line}})
		} else if twin, isTaken := first[slot]; isTaken {
			faults = append(faults, checker.Fault{
				Kind: checker.Taken, Line: f.line, Symbol: slot,
				Twin: checker.Place{Path: file.Path, Line: twin.line}, Holders: [2]string{f.name, twin.name},
			})
		}
		first[symbol] = f
		first[slot] = f
	}
	return faults
}

func protoFields(text string) []field {
	var fields []field
	var scopes []string // one for each open brace; a oneof's is empty, as it shares its message's numbers
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(line, "//")
		name := ""
		if match := protoScope().FindStringSubmatch(line); match != nil {
			name = match[1] + "."
		}
		for range strings.Count(line, "{") {
			scopes = append(scopes, name)
			name = ""
		}
		scope := strings.TrimSuffix(strings.Join(scopes, ""), ".")
		isOption := strings.HasPrefix(strings.TrimSpace(line), "option ")
		if match := protoField().FindStringSubmatch(line); match != nil && scope != "" && !isOption {
			fields = append(fields, field{scope: scope, name: match[1], number: match[2], line: i + 1})
		}
		scopes = scopes[:max(0, len(scopes)-strings.Count(line, "}"))]
	}
	return fields
}
