package prd

import (
	"strings"

	"gitgm/prd/internal/label"
	"gitgm/prd/prose"
)

// StableName is what an item keeps when its subject is changed by hand: its id, or the label that an id made
// from its words starts with, such as "t002". It is empty for a line with neither.
func (it Item) StableName() string {
	if !it.Unnamed {
		return it.ID
	}
	return strings.Join(prose.LowerWords(label.Opening(it.Subject)), "-")
}

// Words is an item's subject without its label, in lower case.
func (it Item) Words() string { return strings.ToLower(label.ParseTitle(it.Subject).Words) }

// IDFor returns the id of the one item that a label such as T002 means. Any other name is returned as it is.
func (p *Plan) IDFor(name string) string {
	wanted, isLabel := label.Parse(name)
	if _, isID := p.index[name]; isID || !isLabel {
		return name
	}
	var ids []string
	for _, item := range p.Items {
		if !item.Unnamed {
			continue
		}
		if labels := label.ParseTitle(item.Subject).Labels; len(labels) > 0 && labels[0] == wanted {
			ids = append(ids, item.ID)
		}
	}
	if len(ids) != 1 {
		return name
	}
	return ids[0]
}
