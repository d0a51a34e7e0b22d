package claims

import (
	"strings"

	"gitgm/prd"
)

// NamedItems returns the items that a commit's subject is about: "feat(02-03): ...", "[login] ..." or "login: ...".
func NamedItems(plan *prd.Plan, subject string) []prd.Item {
	label, _, labelled := strings.Cut(subject, ":")
	if rest, bracketed := strings.CutPrefix(subject, "["); bracketed {
		label, _, labelled = strings.Cut(rest, "]")
	} else if _, scope, scoped := strings.Cut(label, "("); scoped {
		label = strings.TrimRight(scope, ")!")
	}
	var items []prd.Item
	for id := range strings.SplitSeq(label, ",") {
		if item, ok := plan.Item(strings.TrimSpace(id)); ok && labelled {
			items = append(items, item)
		}
	}
	return items
}
