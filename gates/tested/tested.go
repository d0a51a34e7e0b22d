// Package tested is the record of what the last try or land found: which lanes failed the test, and which passed.
//
// It lies in this clone's state folder and never in the ledger, since a test's log may hold secrets.
// Reading it executes nothing.
package tested

import "gitgm/gitops"

// Break is a smallest set of lanes that fails the test. One lane alone fails with the base.
type Break struct {
	Lanes []Side `json:"lanes"`
	// Landed names the lanes that it fails with, and that the base now holds.
	Landed  []string   `json:"landed,omitempty"`
	Base    gitops.OID `json:"base,omitempty"`
	Command string     `json:"command"`
	// Typed is set when the test was not the base's own.
	Typed bool `json:"typed,omitempty"`
	// Withheld is set when Command has lost a likely secret or its end, and so cannot be run again.
	Withheld bool `json:"withheld,omitempty"`
	// Log has the lines that matter, and LogFile is the path of them all.
	Log     []string `json:"log,omitempty"`
	LogFile string   `json:"log_file,omitempty"`
}

// Pass is a set of lanes that passed together on a base: by its own test, or by any if it has none.
type Pass struct {
	Lanes []Side     `json:"lanes"`
	Base  gitops.OID `json:"base,omitempty"`
}

// Stall is a lane on which the test said nothing, since the base failed alone.
type Stall struct {
	Lane Side       `json:"lane"`
	Base gitops.OID `json:"base"`
	// Typed is as for a Break.
	Typed bool `json:"typed,omitempty"`
}

// Outcome is what one try or land found.
type Outcome struct {
	// Test is the command that was run, and BaseTest the base's own. Either may be empty.
	Test, BaseTest string
	// IsTry is false for a landing.
	IsTry bool
	// Base is the commit that the lanes were merged onto.
	Base gitops.OID

	Tried  []Side
	Breaks []Break
	Passes []Pass
	// Unmerged names the lanes that could not be merged with the others.
	Unmerged []string
	// FailingBase is the base's commit, if it failed alone. BaseLog and BaseLogFile are then as for a Break.
	FailingBase gitops.OID
	BaseLog     []string
	BaseLogFile string
}

// Results is the record, newest first.
type Results struct {
	Breaks []Break `json:"breaks,omitempty"`
	Passes []Pass  `json:"passes,omitempty"`
	Stalls []Stall `json:"stalls,omitempty"`
	Last   *Run    `json:"last,omitempty"`
}
