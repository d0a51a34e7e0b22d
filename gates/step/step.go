// Package step holds what a user can do next: prose, with commands in it. A
// command stays a list of words until it is shown, so it can be given another
// folder or another name for the program, and users' text is never touched.
package step

import (
	"fmt"
	"slices"
	"strings"
)

// Step is a next step. The zero value says nothing. No method changes a step.
type Step struct{ parts []part }

// part is prose, or one command.
type part struct {
	prose   string
	command *command
	// chained is set for a command that runs after the one before it, in the same shell.
	chained bool
	// piped is set for a chained command that reads what the one before it writes.
	piped bool
}

// Say is a step in words. Put a command in with Run, Or or Join, and not among the arguments.
func Say(format string, args ...any) Step {
	return Step{[]part{{prose: fmt.Sprintf(format, args...)}}}
}

// Join puts steps one after another, with nothing between them.
func Join(steps ...Step) Step {
	var joined Step
	for _, s := range steps {
		joined.parts = append(joined.parts, s.parts...)
	}
	return joined
}

// Run adds the command that does what the step says: "ignore it: COMMAND".
func (s Step) Run(command Step) Step { return Join(s, Say(": "), command) }

// Or adds another way: "write its body, or: COMMAND".
func (s Step) Or(other Step) Step { return Join(s, Say(", or: "), other) }

// Then adds a command that runs if the step's last one succeeds. Either may be the zero step.
func (s Step) Then(next Step) Step {
	if s.IsZero() || next.IsZero() {
		return Join(s, next)
	}
	joined := Join(s, next)
	joined.parts[len(s.parts)].chained = true
	return joined
}

// Pipe adds a command that reads the output of the step's last one.
func (s Step) Pipe(next Step) Step {
	joined := s.Then(next)
	joined.parts[len(s.parts)].piped = true
	return joined
}

// From makes the step's commands work for a user who is not in dir.
func (s Step) From(dir string) Step { return s.After(Program("cd", dir)) }

// After has a command run before each of the step's own.
func (s Step) After(first Step) Step {
	var moved Step
	for _, p := range s.parts {
		if p.command != nil && !p.chained {
			moved = Join(moved, first)
			p.chained = true
		}
		moved.parts = append(moved.parts, p)
	}
	return moved
}

// HasCommand is false for a step that is all prose.
func (s Step) HasCommand() bool {
	return slices.ContainsFunc(s.parts, func(p part) bool { return p.command != nil })
}

// HasArgument reports whether one of the step's commands is given a word.
func (s Step) HasArgument(word string) bool {
	return slices.ContainsFunc(s.parts, func(p part) bool { return p.command != nil && slices.Contains(p.command.args, word) })
}

// IsZero reports whether the step says nothing.
func (s Step) IsZero() bool { return len(s.parts) == 0 }

// Else is the step, or the fallback if it says nothing.
func (s Step) Else(fallback Step) Step {
	if s.IsZero() {
		return fallback
	}
	return s
}

// Equal reports whether two steps read the same.
func (s Step) Equal(other Step) bool { return s.String() == other.String() }

// String is the step as it is shown.
func (s Step) String() string {
	var text strings.Builder
	for _, p := range s.parts {
		if p.piped {
			text.WriteString(" | ")
		} else if p.chained {
			text.WriteString(" && ")
		}
		text.WriteString(p.prose)
		if p.command != nil {
			text.WriteString(p.command.String())
		}
	}
	return text.String()
}

// MarshalText makes a step one string in JSON.
func (s Step) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a step that was already shown. Its commands stay as they were written.
func (s *Step) UnmarshalText(text []byte) error {
	*s = Step{}
	if len(text) > 0 {
		*s = Say("%s", text)
	}
	return nil
}

// SaveFirst is the checkpoint that clears the way for another command.
func SaveFirst() Step {
	save := GM("checkpoint")
	save.parts[0].command.savesFirst = true
	return save
}

// SavesFirst reports whether the step holds SaveFirst.
func (s Step) SavesFirst() bool { return slices.ContainsFunc(s.parts, part.savesFirst) }

// SavingWith puts another command in the place of SaveFirst, as for an agent that must save only its own files.
// The zero step takes it out.
func (s Step) SavingWith(save Step) Step {
	var changed Step
	for i, p := range s.parts {
		switch {
		case !p.savesFirst():
			if save.IsZero() && s.followsSave(i) {
				p.chained = s.parts[i-1].chained
			}
			changed.parts = append(changed.parts, p)
		case p.chained:
			changed = changed.Then(save)
		default:
			changed = Join(changed, save)
		}
	}
	return changed
}

// WithAfterSave adds arguments to the command that SaveFirst clears the way for.
func (s Step) WithAfterSave(args ...string) Step {
	for i := range s.parts {
		if s.followsSave(i) {
			return Join(Step{s.parts[:i+1]}.With(args...), Step{s.parts[i+1:]})
		}
	}
	return s
}

func (s Step) followsSave(i int) bool { return s.parts[i].chained && s.parts[i-1].savesFirst() }

func (p part) savesFirst() bool { return p.command != nil && p.command.savesFirst }
