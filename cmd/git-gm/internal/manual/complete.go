package manual

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"gitgm/gates/report"
)

// Candidate is a word that may come next.
type Candidate struct{ Word, About string }

// Slot is a place on a command line that takes a value.
type Slot struct {
	// Command is such as "plan edit". Flag is such as "--gate", and empty for an argument.
	Command, Flag string
	// Placeholder is such as "GATE".
	Placeholder string
}

// wantsFiles is the answer that tells a script to let the shell complete a path.
const wantsFiles = ":files\n"

// Complete answers the scripts: a line for each way to end the last word, with a tab and
// its description. The words follow "git gm". Values knows what a slot may hold.
func (m Manual) Complete(words []string, values func(Slot) []Candidate) string {
	if len(words) == 0 {
		words = []string{""}
	}
	before := slices.Clone(words[:len(words)-1])
	typed := words[len(words)-1]
	start := ""
	if name, value, ok := strings.Cut(typed, "="); ok && strings.HasPrefix(name, "--") {
		before = append(before, name)
		typed = value
		start = name + "="
	}
	candidates, slot := m.candidates(before, typed)
	if slices.Contains([]string{"PATH", "FILE", "GLOB", "DIR", "COMMAND"}, slot.Placeholder) {
		return wantsFiles
	}
	if len(candidates) == 0 && slot.Placeholder != "" {
		candidates = values(slot)
	}
	var answer strings.Builder
	for _, candidate := range candidates {
		if strings.HasPrefix(candidate.Word, typed) && report.Plain(candidate.Word) == candidate.Word {
			answer.WriteString(start + candidate.Word + "\t" + report.Plain(candidate.About) + "\n")
		}
	}
	return answer.String()
}

// candidates returns what the commands' own descriptions offer after these words, and the slot that comes next, if any.
func (m Manual) candidates(before []string, typed string) (found []Candidate, slot Slot) {
	command := &cli.Command{Subcommands: m.Commands()}
	if len(before) > 0 && before[0] == "help" {
		before = before[1:]
	}
	for len(before) > 0 && command.Command(before[0]) != nil {
		command = command.Command(before[0])
		before = before[1:]
		slot.Command = strings.TrimSpace(slot.Command + " " + command.Name)
	}
	flags := flagsOf(command)
	pending, arguments, flagsEnded := follow(flags, before)
	switch {
	case pending.value != "":
		slot.Flag = pending.names[0]
		slot.Placeholder = pending.value
		return Words(pending.choices...), slot
	case strings.HasPrefix(typed, "-") && !flagsEnded:
		for _, f := range flags {
			found = append(found, Candidate{f.names[0], f.usage})
		}
	case len(subcommandsOf(command)) == 0:
		slot.Placeholder = placeholderAt(command.ArgsUsage, arguments)
	case arguments == 0:
		for _, subcommand := range subcommandsOf(command) {
			found = append(found, Candidate{subcommand.Name, subcommand.Usage})
		}
	}
	return found, slot
}

// follow reads a command's words so far. Pending is the flag that still waits for its value.
func follow(flags []flag, words []string) (pending flag, arguments int, flagsEnded bool) {
	for _, word := range words {
		switch i := slices.IndexFunc(flags, func(f flag) bool { return slices.Contains(f.names, word) }); {
		case pending.value != "":
			pending = flag{}
		case flagsEnded || !strings.HasPrefix(word, "-"):
			arguments++
		case word == "--":
			flagsEnded = true
		case i >= 0:
			pending = flags[i]
		}
	}
	return pending, arguments, flagsEnded
}

// placeholderAt picks an argument's name from a usage such as "RULE [PATH] --why TEXT".
func placeholderAt(usage string, position int) string {
	for word := range strings.FieldsSeq(usage) {
		switch {
		case word == "--":
		case word == "|", strings.HasPrefix(word, "--"):
			return ""
		case position == 0, strings.Contains(word, "..."):
			return strings.Trim(word, "[].")
		default:
			position--
		}
	}
	return ""
}

// Words makes candidates that need no description.
func Words[T ~string](words ...T) (candidates []Candidate) {
	for _, word := range words {
		candidates = append(candidates, Candidate{Word: string(word)})
	}
	return candidates
}
