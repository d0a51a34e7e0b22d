package cli

import (
	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/manual"
)

// firstDay is the path with which the help opens. The README tells the same story.
var firstDay = []manual.Stop{
	{Command: "status", Purpose: "see who works on what, and who collides; it needs no set-up"},
	{Command: "init", Purpose: "refuse a commit that collides, or that copies a helper"},
	{Command: "land --all", Purpose: "test the ready lanes together, and push them to main"},
}

// newManual lists every command, in groups by what people do.
func newManual() manual.Manual {
	m := manual.Manual{
		Summary: "keeps parallel work from colliding, repeating itself or getting lost",
		Version: version(),
		Path:    firstDay,
		Groups: []manual.Group{
			group("See", statusCommand(), serveCommand(), scanCommand()),
			group("Guard", initCommand(), checkCommand(), explainCommand(), allowCommand(), justifyCommand(), checkpointCommand(), summaryCommand()),
			group("Plan", planCommand(), startCommand(), finishCommand(), releaseCommand(), syncCommand()),
			group("Land", tryCommand(), landCommand(), updateCommand(), dropCommand()),
			group("Run", runCommand(), briefCommand()),
			group("Audit", auditCommand(), logCommand()),
			group("For agents", rememberCommand(), recallCommand(), forgetCommand(), phaseCommand(), unknownsCommand(), budgetCommand(), mcpCommand(), hookCommand()),
			group("Set-up and help", doctorCommand(), debugCommand(), uninstallCommand(), installHelpCommand(), completionsCommand()),
		},
	}
	adopt(m.Commands(), "")
	return m
}

func group(title string, commands ...*cli.Command) manual.Group {
	return manual.Group{Title: title, Commands: commands}
}
