package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"gitgm/gates/internal/config"
	"gitgm/gates/internal/gate"
	"gitgm/gates/step"
	"gitgm/prd"
)

// Gaps reports each subsystem that has nothing to inspect it with.
func Gaps(settings *config.Config, p *prd.Plan) []gate.Finding {
	var findings []gate.Finding
	for _, name := range uninspected(settings) {
		finding := gate.Finding{
			Rule: Gap.ID, Path: config.File,
			Message: fmt.Sprintf("no command or route inspects the subsystem %s", name),
			Next:    step.Say("set its inspect in %s, or plan that work", config.File).Run(step.GM("plan", "check", "--fix")),
		}
		if item, planned := p.Item(gapID(name)); planned && item.Done() {
			finding.Message += ", though " + item.ID + " is done"
			finding.Next = step.Say("set its inspect in %s", config.File)
		} else if planned {
			finding.Message += "; " + item.ID + " will add one"
			finding.Level = gate.Note
			finding.Next = step.GM("start", item.ID)
		}
		findings = append(findings, finding)
	}
	return findings
}

// GapItems returns the items that would close the gaps, less those that the plan has.
func GapItems(settings *config.Config, p *prd.Plan) []prd.Item {
	var items []prd.Item
	for _, name := range uninspected(settings) {
		if _, planned := p.Item(gapID(name)); planned {
			continue
		}
		items = append(items, prd.Item{
			ID: gapID(name), Subject: "Add a command or route that inspects " + name, Category: prd.Observability,
			Files:      settings.Subsystems[name].Paths,
			Acceptance: []string{"It shows the live state of " + name, "It is that subsystem's inspect in the settings"},
		})
	}
	return items
}

func uninspected(settings *config.Config) []string {
	names := slices.Sorted(maps.Keys(settings.Subsystems))
	return slices.DeleteFunc(names, func(name string) bool { return settings.Subsystems[name].Inspect != "" })
}

func gapID(subsystem string) string {
	return "observe-" + strings.Join(strings.Fields(strings.ReplaceAll(subsystem, ",", " ")), "-")
}
