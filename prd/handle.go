package prd

import (
	"strings"

	"gitgm/prd/prose"
)

// Handle is what an item keeps when its subject is changed by hand: its id, or the label that an id made
// from its words starts with, such as "t002". It is empty for a line with neither.
func (it Item) Handle() string {
	if !it.unnamed {
		return it.ID
	}
	fields := strings.Fields(spaced.Replace(plain(it.Subject)))
	if len(fields) == 0 {
		return ""
	}
	_, used := leadingLabel(fields)
	return strings.Join(prose.LowerWords(strings.Join(fields[:used], " ")), "-")
}

// Words is an item's subject without its label, in lower case.
func (it Item) Words() string { return strings.ToLower(parseTitle(it.Subject).words) }

// IDFor returns the id of the one item that a label such as T002 means. Any other name is returned as it is.
func (p *Plan) IDFor(name string) string {
	wanted, isLabel := parseLabel(name)
	if _, isID := p.index[name]; isID || !isLabel {
		return name
	}
	var ids []string
	for _, item := range p.Items {
		if !item.unnamed {
			continue
		}
		if labels := parseTitle(item.Subject).labels; len(labels) > 0 && labels[0] == wanted {
			ids = append(ids, item.ID)
		}
	}
	if len(ids) != 1 {
		return name
	}
	return ids[0]
}
