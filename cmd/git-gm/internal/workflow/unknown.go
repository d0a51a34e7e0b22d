package workflow

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"gitgm/cmd/git-gm/internal/process"
	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/secret"
	"gitgm/gates/step"
	"gitgm/gitops"
	"gitgm/gitops/shellword"
)

const (
	// failuresAllowed is how many witnesses may fail in one phase before the lane must plan again.
	failuresAllowed = 1
	// maxWitnessOutput is how much of a witness's output is searched.
	maxWitnessOutput = 4 << 20
)

// Unknowns are the current lane's, with what the last step did to them.
type Unknowns struct {
	Unknowns []ledger.Assumption `json:"unknowns"`
	// Failure says how a witness fell short.
	Failure string `json:"failure,omitempty"`
	// SentBack is set when the step sent the lane back to plan.
	SentBack bool `json:"sent_back,omitempty"`
}

// ListUnknowns returns the current lane's unknowns.
func ListUnknowns(project *gates.Project) (*Unknowns, error) {
	lane, err := project.CurrentLane()
	if err != nil {
		return nil, err
	}
	all, err := project.Ledger().Unknowns(lane)
	return &Unknowns{Unknowns: all}, err
}

// AddUnknown names an assumption of the current lane, or gives an old one a new expectation.
func AddUnknown(project *gates.Project, name, expect string) (*Unknowns, error) {
	name = strings.TrimSpace(name)
	expect = strings.TrimSpace(expect)
	if name == "" || expect == "" {
		return nil, errors.New("an unknown needs a name, and with --expect the text that a command must print")
	}
	if kind, found := secret.Find(name + "\n" + expect); found {
		return nil, fmt.Errorf("this looks like %s, which the ledger never holds: expect something else", kind)
	}
	// It is a piece of a command's output, where a password may stand alone.
	if secret.HasRandomWord(expect) {
		return nil, errors.New("this looks like a generated password, and the expected text is published: expect something else, or compare in the command, as in: test \"$VALUE\" = ... && echo same")
	}
	return recordUnknown(project, func(lane *gitops.Lane) ([]ledger.Body, error) {
		back, err := backToPlanEvent(project.Ledger(), lane, "of the new unknown "+name)
		return append([]ledger.Body{ledger.Unknown{Name: name, Expect: expect}}, back...), err
	})
}

// Witness runs a command in the user's folder. It settles the unknown if it exits with 0 and prints what is expected.
// A command of one word is a line for the shell. Output, when not nil, gets what it prints.
func Witness(ctx context.Context, project *gates.Project, name string, command []string, output io.Writer) (*Unknowns, error) {
	listed, err := ListUnknowns(project)
	if err != nil {
		return nil, err
	}
	l := project.Ledger()
	i := slices.IndexFunc(listed.Unknowns, func(a ledger.Assumption) bool { return a.Name == l.Scrubbed(strings.TrimSpace(name)) })
	if i < 0 || len(command) == 0 {
		return nil, fmt.Errorf("this lane has no unknown %q: %s shows them", name, step.GM("unknown", "list"))
	}
	unknown := listed.Unknowns[i]
	code, printed, err := runWitness(ctx, project.Repo(), command, output)
	if err != nil {
		return nil, fmt.Errorf("cannot run the witness: %w", err)
	}
	var failure string
	if code != 0 {
		failure = fmt.Sprintf("the command exited with %d", code)
	} else if !shows(printed, unknown.Expect) && !shows(l.Scrubbed(printed), unknown.Expect) {
		failure = fmt.Sprintf("the command did not print %q", unknown.Expect)
	}
	witness := ledger.Witness{Name: unknown.Name, Settles: unknown.ID, Command: commandLine(command), ExitCode: code, Passed: failure == ""}
	after, err := recordUnknown(project, func(lane *gitops.Lane) ([]ledger.Body, error) {
		if witness.Passed || failuresInPhase(l, lane) < failuresAllowed {
			return []ledger.Body{witness}, nil
		}
		back, err := backToPlanEvent(l, lane, "two witnesses failed")
		return append([]ledger.Body{witness}, back...), err
	})
	if err != nil {
		return nil, err
	}
	after.Failure = failure
	return after, nil
}

// runWitness returns a command's exit code, and the start of what it printed.
func runWitness(ctx context.Context, repo *gitops.Repo, words []string, echo io.Writer) (code int, printed string, err error) {
	start := &process.Head{Size: maxWitnessOutput}
	command := process.Command{
		Dir:        filepath.Join(repo.Root, repo.Prefix),
		Output:     io.MultiWriter(start, cmp.Or(echo, io.Discard)),
		Foreground: true,
	}
	if len(words) == 1 {
		command.Line = words[0]
	} else {
		command.Args = words
	}
	exit, err := process.Run(ctx, command)
	return exit.Code, start.String(), cmp.Or(err, ctx.Err())
}

// commandLine is a witness's command as the user would type it.
func commandLine(words []string) string {
	if len(words) == 1 {
		return words[0]
	}
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = shellword.Quote(word)
	}
	return strings.Join(quoted, " ")
}

// recordUnknown appends one event, and a second if that sends the lane back to plan.
func recordUnknown(project *gates.Project, decide func(*gitops.Lane) ([]ledger.Body, error)) (*Unknowns, error) {
	lane, err := project.CurrentLane()
	if err != nil {
		return nil, err
	}
	events, err := project.Ledger().AppendIf(lane, func() ([]ledger.Body, error) { return decide(lane) })
	if err != nil {
		return nil, err
	}
	all, err := project.Ledger().Unknowns(lane)
	return &Unknowns{Unknowns: all, SentBack: len(events) > 1}, err
}

func failuresInPhase(l *ledger.Ledger, lane *gitops.Lane) int {
	// The errors can wait: a ledger that cannot be read fails the append.
	now, _, _ := l.PhaseOf(lane)
	witnesses, _ := ledger.Of[ledger.Witness](l, lane)
	return len(slices.DeleteFunc(witnesses, func(w ledger.Entry[ledger.Witness]) bool { return w.Body.Passed || w.Time.Before(now.Time) }))
}

// shows reports whether output holds the expected text, and not as part of a longer word or number. Spacing makes no difference.
func shows(output, expected string) bool {
	output = strings.Join(strings.Fields(output), " ")
	expected = strings.Join(strings.Fields(expected), " ")
	first, _ := utf8.DecodeRuneInString(expected)
	last, _ := utf8.DecodeLastRuneInString(expected)
	for from := 0; from <= len(output); from++ {
		at := strings.Index(output[from:], expected)
		if at < 0 {
			break
		}
		from += at
		before, _ := utf8.DecodeLastRuneInString(output[:from])
		after, _ := utf8.DecodeRuneInString(output[from+len(expected):])
		if !runsOn(before, first) && !runsOn(last, after) {
			return true
		}
	}
	return false
}

// runsOn reports whether two characters are of one number, or of one word in a script that has spaces.
func runsOn(a, b rune) bool {
	cased := func(r rune) bool { return unicode.IsLower(r) || unicode.IsUpper(r) }
	isOneNumber := unicode.IsDigit(a) && unicode.IsDigit(b)
	isOneWord := cased(a) && cased(b)
	return isOneNumber || isOneWord
}
