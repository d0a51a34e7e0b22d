package report

import (
	"fmt"
	"io"
	"strings"

	"gitgm/gates"
	"gitgm/gates/step"
)

// proseWidth keeps paragraphs readable on a wide terminal, and in a pipe.
const proseWidth = 80

type ruleObject struct {
	ID       string      `json:"rule"`
	Standard gates.Level `json:"standard"`
	Strict   gates.Level `json:"strict"`
	Summary  string      `json:"summary"`
	Why      string      `json:"why"`
	Example  string      `json:"example"`
	WaysOut  []step.Step `json:"ways_out"`

	RefusesResolution bool `json:"-"`
}

// Rule explains one rule, as text, JSON or Markdown.
func Rule(w io.Writer, rule gates.Rule, opts Options) error {
	switch opts.Format {
	case JSON:
		return Object(w, ruleObject(rule))
	case Markdown:
		return write(w, ruleMarkdown(rule))
	}
	if opts.Width == 0 || opts.Width > proseWidth {
		opts.Width = proseWidth
	}
	text := opts.flowed("", []string{opts.styled(bold, rule.ID), fmt.Sprintf("(standard: %s, strict: %s)", rule.Standard, rule.Strict)}, "  ", "") +
		opts.wrapped(rule.Summary, "") +
		"\n" + opts.styled(bold, "Why") + "\n" + opts.wrapped(rule.Why, "  ") +
		"\n" + opts.styled(bold, "Example") + "\n" + opts.wrapped(rule.Example, "  ") +
		"\n" + opts.styled(bold, "Ways out") + "\n"
	for _, way := range rule.WaysOut {
		text += "  - " + strings.TrimLeft(opts.wrapped(way.String(), "    "), " ")
	}
	return write(w, text)
}

// Rules lists rules: a line each as text, and whole as JSON or as the manual's page in Markdown.
func Rules(w io.Writer, rules []gates.Rule, opts Options) error {
	var list struct {
		Rules []ruleObject `json:"rules"`
	}
	rows := [][]string{{"RULE", "STANDARD", "STRICT", "FIRES WHEN"}}
	page := "# Rules\n\nThis page is the output of `git gm explain --format markdown`.\n\n| Rule | standard | strict |\n|---|---|---|\n"
	var sections string
	for _, rule := range rules {
		list.Rules = append(list.Rules, ruleObject(rule))
		rows = append(rows, []string{rule.ID, string(rule.Standard), string(rule.Strict), rule.Summary})
		page += fmt.Sprintf("| [`%s`](#%s) | %s | %s |\n", rule.ID, strings.ReplaceAll(rule.ID, "/", ""), rule.Standard, rule.Strict)
		sections += "\n" + ruleMarkdown(rule)
	}
	switch opts.Format {
	case JSON:
		return Object(w, list)
	case Markdown:
		return write(w, page+sections)
	}
	return write(w, opts.Table(rows))
}

func ruleMarkdown(rule gates.Rule) string {
	text := fmt.Sprintf("## %s\n\n%s\n\n%s\n\nExample: %s\n\nWays out:\n\n",
		rule.ID, MarkdownText(rule.Summary), MarkdownText(rule.Why), MarkdownText(rule.Example))
	for _, way := range rule.WaysOut {
		text += "- " + MarkdownText(way.String()) + "\n"
	}
	return text
}
