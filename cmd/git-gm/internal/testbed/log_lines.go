package testbed

import (
	"path/filepath"
	"slices"
	"strings"

	"gitgm/gates/report"
	"gitgm/gates/secret"
	"gitgm/prd/lazy"
)

const (
	maxLines     = 12
	maxLineWidth = 240
	// detailLines follow a line that names a failure, and say what was expected.
	detailLines = 3
)

var (
	escapes = lazy.Pattern(`\x1b(\[[0-9;?]*[ -/]*[@-~]|\][^\a\x1b]*(\a|\x1b\\))`)
	// failing matches how compilers and test runners begin to tell of a failure.
	failing = lazy.Pattern(`^\s*(--- )?FAIL|\bFAILED\b|^\s*not ok\b|^E  +\S|^\s*[●✕✖✗×] |^\s*\d+\) \S|^(panic|failed)\b|\bpanicked at\b` +
		`|\berror(\[\w+\]| TS\d+):|^\S+\.\w+:\d+:\d+: `)
	// erring matches an error, which a test that passes may print too.
	erring = lazy.Pattern(`^(fatal|ERROR)\b|\w*(Error|Exception)( \[\w+\])?:|\berror:|^make.*\*\*\* `)
	// passing matches a line of success, whose test may be named after an error.
	passing = lazy.Pattern(`^\s*(ok\s|\?\s+\S+\s+\[no test|(--- )?(PASS|SKIP)\b|=== (RUN|PAUSE|CONT)|[✓✔√] )|\.\.\. ok$|\bPASSED\b|\bwarning: `)
)

// linesThatMatter picks the first failures in a log, each with its details, and else the log's end.
// Paths in the checkout become paths in the repository.
func linesThatMatter(log, root string) []string {
	log = escapes().ReplaceAllString(strings.ToValidUTF8(log, "\uFFFD"), "")
	log = strings.ReplaceAll(log, root+string(filepath.Separator), "")
	var lines []string
	for line := range strings.Lines(log) {
		line = strings.TrimRight(line, " \t\r\n")
		// A progress bar writes over its own line.
		line = line[strings.LastIndexByte(line, '\r')+1:]
		if line != "" {
			lines = append(lines, line)
		}
	}
	picked := failures(lines, failing().MatchString)
	// Errors are told too where there is room for them all.
	either := func(line string) bool { return failing().MatchString(line) || erring().MatchString(line) }
	if all := failures(lines, either); len(picked) == 0 || len(all) < maxLines {
		picked = all
	}
	if len(picked) == 0 {
		picked = lines[max(0, len(lines)-maxLines):]
	}
	if len(picked) == 0 {
		return nil
	}
	// Secrets go first, since a part of one that the cut has left would not be known.
	picked = strings.Split(secret.Redact(strings.Join(picked, "\n")), "\n")
	for i, line := range picked {
		picked[i] = report.Clip(strings.ReplaceAll(line, "\t", "    "), maxLineWidth)
	}
	return picked
}

func failures(lines []string, begins func(line string) bool) []string {
	var picked []string
	details := 0
	for _, line := range lines {
		switch {
		case passing().MatchString(line):
			details = 0
		case begins(line):
			details = detailLines + 1
		}
		if details == 0 {
			continue
		}
		details--
		if !slices.Contains(picked, line) {
			picked = append(picked, line)
		}
		if len(picked) == maxLines {
			break
		}
	}
	return picked
}
