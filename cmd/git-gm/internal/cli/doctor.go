package cli

import (
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm/internal/setup"
)

func doctorCommand() *cli.Command {
	return &cli.Command{
		Name:        "doctor",
		Usage:       "find and explain a broken set-up",
		Description: "It changes nothing, and exits 1 when something is broken.",
		Flags:       []cli.Flag{formatFlag()},
		Action: func(c *cli.Context) error {
			if err := wantArgs(c, 0, 0); err != nil {
				return err
			}
			diagnosis, err := setup.Diagnose(c.Context)
			if err != nil {
				return err
			}
			var rows [][]string
			for _, check := range diagnosis.Checks {
				rows = append(rows, []string{strings.TrimSuffix(string(check.Health), "ing"), check.Name, strings.Join(strings.Fields(check.Message), " ")})
				if !check.Next.IsZero() {
					rows = append(rows, []string{"", "", check.Next.Line()})
				}
			}
			if err := printEither(c, diagnosis, table(c, rows)); err != nil || diagnosis.OK {
				return err
			}
			return errRefused
		},
	}
}
