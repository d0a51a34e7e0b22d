package manual

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"
)

// Pages returns the man pages by file name: git-gm.1, and one for each command.
func (m Manual) Pages() map[string]string {
	pages := map[string]string{"git-gm.1": m.frontPage()}
	for _, command := range m.Commands() {
		pages["git-gm-"+command.Name+".1"] = m.commandPage(command)
	}
	return pages
}

// roff keeps text from being read as a request or an escape, and keeps its dashes and quotes fit to paste.
func roff(text string) string {
	text = strings.NewReplacer(`\`, `\e`, "-", `\-`, "'", `\(aq`, "`", `\(ga`).Replace(text)
	if strings.HasPrefix(text, ".") {
		return `\&` + text
	}
	return text
}

func (m Manual) heading(name, summary string) string {
	return fmt.Sprintf(".TH %s 1 \"\" \"git gm %s\" \"git gm manual\"\n.nh\n.ad l\n.SH NAME\n%s \\- %s\n",
		roff(strings.ToUpper(name)), roff(m.Version), roff(name), roff(summary))
}

func definition(term, meaning string) string {
	return ".TP\n\\fB" + roff(term) + "\\fR\n" + roff(meaning) + "\n"
}

func (m Manual) frontPage() string {
	page := m.heading("git-gm", m.Summary) + ".SH SYNOPSIS\n\\fBgit gm\\fR COMMAND [flags]\n.SH DESCRIPTION\n" +
		roff(laneIs+" Gates compare each lane with the others, with the code that exists and with the plan, if there is one. "+
			"What happened is kept in a ledger, in git notes.") + "\n.PP\n" +
		roff("Each command has a page of its own, such as git-gm-check(1), "+
			"and git gm explain describes the rules.") + "\n.SS " + pathTitle + "\n"
	for _, stop := range m.Path {
		page += definition("git gm "+stop.Command, sentence(stop.Purpose))
	}
	page += ".SH COMMANDS\n"
	for _, group := range m.Groups {
		page += ".SS " + roff(group.Title) + "\n"
		for _, command := range group.Commands {
			page += definition(command.Name, sentence(command.Usage))
		}
	}
	return page + ".SH ENVIRONMENT\n" + definition("NO_COLOR", "When it is not empty, nothing is coloured.") +
		".SH FILES\n" + definition(".gm.yml", "The settings, at the repository's root. Every key is optional.") +
		definition("refs/notes/gm", "The ledger.") +
		definition(".git/gm/cache, .git/gm/state", "The index, the log and counters. Their loss costs no work.") +
		".SH EXIT STATUS\n" + exitCodes + ".\n.SH SEE ALSO\n\\fBgit\\fR(1), \\fBgit\\-worktree\\fR(1), \\fBgithooks\\fR(5)\n"
}

func (m Manual) commandPage(command *cli.Command) string {
	name := "git gm " + command.Name
	page := m.heading("git-gm-"+command.Name, command.Usage) +
		".SH SYNOPSIS\n" + roff(synopsis(name, command)) + "\n.SH DESCRIPTION\n" + prose(command)
	if flags := flagList(command); flags != "" {
		page += ".SH OPTIONS\n" + flags
	}
	for i, subcommand := range subcommandsOf(command) {
		if i == 0 {
			page += ".SH COMMANDS\n"
		}
		page += ".SS " + roff(synopsis(name+" "+subcommand.Name, subcommand)) + "\n" + prose(subcommand) + flagList(subcommand)
	}
	return page + ".SH SEE ALSO\n\\fBgit\\-gm\\fR(1)\n"
}

func prose(command *cli.Command) (text string) {
	for line := range strings.Lines(sentence(command.Usage) + "\n" + command.Description) {
		text += roff(strings.TrimSpace(line)) + "\n"
	}
	return text
}

func flagList(command *cli.Command) (text string) {
	for _, f := range flagsOf(command) {
		text += definition(f.spelled(), f.usage)
	}
	return text
}
