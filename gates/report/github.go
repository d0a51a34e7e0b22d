package report

import (
	"fmt"
	"strings"

	"gitgm/gates"
)

var annotationCommands = map[gates.Level]string{gates.Error: "error", gates.Warning: "warning", gates.Note: "notice"}

// annotations writes one workflow command a finding, escaped so that no text can start another.
func annotations(findings []gates.Finding) string {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	var text strings.Builder
	for _, finding := range findings {
		properties := "title=" + property.Replace(finding.Rule)
		if finding.Line > 0 {
			properties = fmt.Sprintf("line=%d,%s", finding.Line, properties)
		}
		if finding.Path != "" {
			properties = "file=" + Plain(property.Replace(finding.Path)) + "," + properties
		}
		fmt.Fprintf(&text, "::%s %s::%s\n", annotationCommands[finding.Level], properties, data.Replace(WithNext(finding)))
	}
	return text.String()
}

// WithNext is a finding's message, log and next step as plain lines, for an annotation.
func WithNext(finding gates.Finding) string {
	lines := append([]string{Plain(finding.Message)}, logLines(finding)...)
	if !finding.Next.IsZero() {
		lines = append(lines, Plain(finding.Next.Line()))
	}
	return strings.Join(lines, "\n")
}
