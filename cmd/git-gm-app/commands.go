package main

import (
	"cmp"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/cmd/git-gm-app/internal/action"
	"gitgm/cmd/git-gm-app/internal/server"
	"gitgm/cmd/git-gm-app/internal/setup"
)

// setting is a flag that a variable may give instead. An empty variable counts as unset.
func setting(into *string, name, variable, fallback, usage string) cli.Flag {
	return &cli.StringFlag{
		Name: name, Usage: usage + " [$" + variable + "]", Destination: into,
		// A secret that was read from a file often ends in a line break. The help must not show the variable's value.
		Value: cmp.Or(strings.TrimSpace(os.Getenv(variable)), fallback), DefaultText: cmp.Or(fallback, "none"),
	}
}

func gitHubFlag(into *string) cli.Flag {
	return setting(into, "github-url", "GM_GITHUB_URL", "https://github.com", "the `URL` of GitHub, or of an Enterprise Server")
}

// dataDirFlag keeps the key out of the current folder, which may be a repository.
func dataDirFlag(into *string) cli.Flag {
	home, _ := os.UserHomeDir() // with none, as in some containers, the default is a relative path
	data := cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share"))
	return setting(into, "data-dir", "GM_DATA_DIR", filepath.Join(data, "git-gm-app"), "the `FOLDER` for the App's files")
}

func serveCommand() *cli.Command {
	s := server.Settings{Clock: clock}
	return &cli.Command{
		Name: "serve", Usage: "receive webhooks, and write check runs",
		Flags: []cli.Flag{
			&cli.Int64Flag{Name: "app-id", EnvVars: []string{"GM_APP_ID"}, Destination: &s.AppID, Usage: "the App's `NUMBER`", DefaultText: "none"},
			setting(&s.PrivateKeyFile, "private-key-file", "GM_PRIVATE_KEY_FILE", "", "the `FILE` with the App's private key"),
			setting(&s.WebhookSecret, "webhook-secret", "GM_WEBHOOK_SECRET", "", "the `SECRET` that signs deliveries; other users can see a flag, so prefer the variable"),
			setting(&s.Addr, "addr", "GM_ADDR", ":8080", "the `ADDRESS` for /webhook and /healthz"),
			setting(&s.DebugAddr, "debug-addr", "GM_DEBUG_ADDR", server.DefaultDebugAddr, "the loopback `ADDRESS` for /metrics and /debug"),
			gitHubFlag(&s.GitHubURL),
			dataDirFlag(&s.DataDir),
			setting(&s.DatabaseURL, "database-url", "GM_DATABASE_URL", "", "PostgreSQL's `URL`, in place of SQLite in the data folder"),
		},
		Action: func(c *cli.Context) error {
			return server.Run(c.Context, s, slog.New(slog.NewTextHandler(c.App.ErrWriter, nil)))
		},
	}
}

func setupCommand() *cli.Command {
	var s setup.Settings
	return &cli.Command{
		Name: "setup", Usage: "register the App on GitHub, and save its settings",
		Flags: []cli.Flag{
			&cli.StringFlag{Name: "url", Destination: &s.WebhookURL, Usage: "the `URL` at which GitHub can reach the server"},
			&cli.StringFlag{Name: "org", Destination: &s.Organization, Usage: "the `ORGANIZATION` that owns the App, in place of you"},
			&cli.StringFlag{Name: "name", Value: "git gm", Destination: &s.Name, Usage: "the App's `NAME`, which GitHub's page lets you change"},
			&cli.IntFlag{Name: "port", Destination: &s.Port, Usage: "the loopback `PORT` for the browser", DefaultText: "any"},
			gitHubFlag(&s.GitHubURL),
			dataDirFlag(&s.Dir),
		},
		Action: func(c *cli.Context) error { return setup.Run(c.Context, s, c.App.Writer) },
	}
}

func actionCommand() *cli.Command {
	return &cli.Command{
		Name: "action", Usage: "check the event of a GitHub Actions workflow, with GITHUB_TOKEN",
		Action: func(c *cli.Context) error {
			passed, err := action.Run(c.Context, action.Settings{
				EventName: os.Getenv("GITHUB_EVENT_NAME"), EventFile: os.Getenv("GITHUB_EVENT_PATH"),
				GitHubURL: cmp.Or(os.Getenv("GITHUB_SERVER_URL"), os.Getenv("GM_GITHUB_URL"), os.Getenv("GITHUB_API_URL")), APIURL: os.Getenv("GITHUB_API_URL"),
				Token: os.Getenv("GITHUB_TOKEN"), SummaryFile: os.Getenv("GITHUB_STEP_SUMMARY"),
				Commit: os.Getenv("GITHUB_SHA"), Run: os.Getenv("GITHUB_RUN_ID"), Attempt: os.Getenv("GITHUB_RUN_ATTEMPT"), Actor: os.Getenv("GITHUB_TRIGGERING_ACTOR"),
				WorkflowRef: os.Getenv("GITHUB_WORKFLOW_REF"), RerunOthers: os.Getenv("GM_RERUN_OTHERS"), Clock: clock,
			}, c.App.Writer)
			if err == nil && !passed {
				return errRefused
			}
			return err
		},
	}
}
