package report

import (
	"io"
	"net/url"
	"slices"
	"strings"

	"gitgm/gates"
)

// The part of SARIF 2.1.0 that code scanning reads.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Results []sarifResult `json:"results"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version,omitempty"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID    string    `json:"id"`
		Short sarifText `json:"shortDescription"`
		Full  sarifText `json:"fullDescription"`
		Help  sarifText `json:"help"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifResult struct {
		RuleID    string          `json:"ruleId"`
		RuleIndex int             `json:"ruleIndex"`
		Level     gates.Level     `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations"`
		Related   []sarifLocation `json:"relatedLocations,omitempty"`
	}
	sarifLocation struct {
		ID       int `json:"id,omitempty"`
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
		Message sarifText `json:"message,omitzero"`
	}
)

func writeSARIF(w io.Writer, findings []gates.Finding, version string) error {
	run := sarifRun{Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: "git gm", Version: version}
	rules := gates.Rules()
	for _, rule := range rules {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, sarifRule{
			ID: rule.ID, Short: sarifText{rule.Summary}, Full: sarifText{rule.Why}, Help: sarifText{waysOut(rule)},
		})
	}
	for _, finding := range findings {
		result := sarifResult{
			RuleID: finding.Rule, Level: finding.Level, Message: sarifMessage(WithNext(finding)),
			RuleIndex: slices.IndexFunc(rules, func(rule gates.Rule) bool { return rule.ID == finding.Rule }),
			Locations: []sarifLocation{sarifPlace(finding.Path, finding.Line)},
		}
		for i, related := range finding.Related {
			location := sarifPlace(related.Path, related.Line)
			location.ID = i + 1
			location.Message = sarifMessage(Plain(strings.TrimSpace(related.Lane + " " + related.Symbol)))
			result.Related = append(result.Related, location)
		}
		run.Results = append(run.Results, result)
	}
	body, err := indentedJSON(sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
	if err != nil {
		return err
	}
	return write(w, body)
}

// sarifMessage escapes what SARIF would read as a link.
func sarifMessage(text string) sarifText {
	return sarifText{strings.NewReplacer("[", `\[`, "]", `\]`).Replace(text)}
}

// sarifPlace puts a finding about no file at the root, since code scanning rejects a result with no location.
func sarifPlace(path string, line int) (location sarifLocation) {
	if path == "" {
		path = "."
	}
	location.Physical.Artifact.URI = (&url.URL{Path: path}).String()
	location.Physical.Region.StartLine = max(line, 1)
	return location
}

func waysOut(rule gates.Rule) string {
	var lines []string
	for _, way := range rule.WaysOut {
		lines = append(lines, way.String())
	}
	return strings.Join(lines, "\n")
}
