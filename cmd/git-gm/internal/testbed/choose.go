package testbed

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"gitgm/cmd/git-gm/internal/process"
	"gitgm/gates"
	"gitgm/gitops"
)

// Test is what a tree must pass, and where that was decided.
type Test struct {
	// Command is empty if there is none.
	Command string
	// Source is "--test", a line of the settings, or the name of a manifest.
	Source string
	// IsUsual is set if nobody chose it.
	IsUsual bool
	// Setup is that of the settings. SetupSource is like Source, and names the manifest for a usual one.
	Setup, SetupSource string
	Timeout            time.Duration
}

// Choose returns the test that was typed, else the one that the base's settings name, else the usual one for the base's manifest.
// It reads only the base, so that no lane can change its own test.
func Choose(repo *gitops.Repo, base gitops.Base, typed string) (Test, error) {
	settings, err := gates.SettingsAt(repo, base.ID)
	if err != nil {
		return Test{}, fmt.Errorf("in %s, %w", base.Name, err)
	}
	test := Test{Command: typed, Source: "--test", Setup: settings.Setup, Timeout: time.Duration(settings.TestTimeout)}
	placeOf := func(key string) string {
		return fmt.Sprintf("in %s, %s: %s", base.Name, gates.PlaceOfSetting(repo, base.ID, key), key)
	}
	if settings.Setup != "" {
		test.SetupSource = placeOf("setup")
	}
	if typed == "" && settings.Test != "" {
		test.Command = settings.Test
		test.Source = placeOf("test")
	}
	if test.Command == "" {
		usual := usualTest(repo.FilesAt(base.ID))
		test.Command = usual.Command
		test.Source = usual.Source
		test.IsUsual = true
		test.SetupSource = cmp.Or(test.SetupSource, usual.Source)
	}
	if test.Command != "" && process.IsEmpty(test.Command) {
		return test, fmt.Errorf("%s: it has no command, so it would pass anything", test.Source)
	}
	return test, errors.Join(checkSyntax(test.Source, test.Command), checkSyntax(test.SetupSource, test.Setup))
}

// UsualFor names the manifest of a test that nobody chose, or is empty.
func (t Test) UsualFor() string {
	if t.IsUsual {
		return t.Source
	}
	return ""
}

func checkSyntax(source, command string) error {
	if _, err := process.EveryLine(command); err != nil {
		return fmt.Errorf("%s: %w", source, err)
	}
	return nil
}
