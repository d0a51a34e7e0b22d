package prd

import (
	"fmt"
	"slices"
	"strings"

	"gitgm/prd/prose"
)

// Mermaid draws the dependencies as a Mermaid flowchart.
func (p *Plan) Mermaid() string {
	var out strings.Builder
	out.WriteString("flowchart LR\n")
	escape := strings.NewReplacer("#", "#35;", `"`, "#34;", "<", "#60;", ">", "#62;", "&", "#38;", "`", "#96;", "%", "#37;")
	for i, item := range p.Items {
		fmt.Fprintf(&out, "  n%d[\"%s\"]:::%s\n", i, escape.Replace(prose.OneLine(item.label())), item.class())
	}
	p.eachEdge(func(before, after int) { fmt.Fprintf(&out, "  n%d --> n%d\n", before, after) })
	out.WriteString("  classDef in_progress stroke-width:3px\n  classDef completed stroke-dasharray:4,opacity:0.6\n")
	if slices.ContainsFunc(p.Items, Item.IsHeld) {
		out.WriteString("  classDef held stroke-dasharray:1\n")
	}
	return out.String()
}

// DOT draws the dependencies for Graphviz.
func (p *Plan) DOT() string {
	var out strings.Builder
	out.WriteString("digraph plan {\n  rankdir=LR;\n  node [shape=box];\n")
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", " ")
	quote := func(text string) string { return `"` + escape.Replace(text) + `"` }
	styles := map[Status]string{Pending: "solid", InProgress: "bold", Completed: "dashed", heldClass: "dotted"}
	for _, item := range p.Items {
		fmt.Fprintf(&out, "  %s [label=%s, style=%s];\n", quote(item.ID), quote(item.label()), styles[item.class()])
	}
	p.eachEdge(func(before, after int) {
		fmt.Fprintf(&out, "  %s -> %s;\n", quote(p.Items[before].ID), quote(p.Items[after].ID))
	})
	return out.String() + "}\n"
}

const heldClass Status = "held"

// class picks the style in which an item is drawn.
func (it Item) class() Status {
	if it.IsHeld() {
		return heldClass
	}
	return it.Status
}

func (it Item) label() string {
	const most = 60
	subject := []rune(it.Subject)
	if len(subject) > most {
		subject = append(subject[:most-1], '…')
	}
	text := strings.TrimSuffix(it.ID+": "+string(subject), ": ")
	if it.IsHeld() {
		text += " (held: " + holdPhrases[it.Held.Reason] + ")"
	}
	return text
}

func (p *Plan) eachEdge(visit func(before, after int)) {
	for after, item := range p.Items {
		for _, id := range item.BlockedBy {
			if before, ok := p.index[id]; ok {
				visit(before, after)
			}
		}
	}
}
