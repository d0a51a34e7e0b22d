package ledger

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
)

// No search finds every password in a command line, so the notes hold none.
// An event is published with its program's name and a salted digest, and the command stays in this clone.

// commandTypes are the types of event that tell of a command, under the key "command".
var commandTypes = []string{Witness{}.EventType(), Verification{}.EventType()}

// commandKeys are the keys of such an event that give its command away.
type commandKeys struct {
	Command *string `json:"command,omitempty"`
	// Mark has no salt, so a short password could be guessed from it.
	Mark string `json:"command_mark,omitempty"`
}

// standIn is what is published in their place.
type standIn struct {
	Program string `json:"program,omitempty"`
	Digest  string `json:"command_digest"`
}

// commandOf returns the keys of a line that must not be published, and whether it has any.
func commandOf(line Line) (commandKeys, bool) {
	var keys struct {
		commandKeys
		Committed bool `json:"command_committed"`
	}
	if !slices.Contains(commandTypes, line.Type) || json.Unmarshal(line.JSON, &keys) != nil {
		return commandKeys{}, false
	}
	if keys.Committed {
		keys.Mark = ""
	}
	return keys.commandKeys, keys.Command != nil
}

// keptFor returns what this clone keeps of an event's command. It is new, and not saved, if there is nothing yet.
func (l *Ledger) keptFor(event Event, keys commandKeys) (kept keptCommand, saved bool) {
	kept, saved = l.loadCommand(event)
	if saved {
		return kept, true
	}
	return keptCommand{commandKeys: keys, Program: l.programOf(*keys.Command), Salt: rand.Text()}, false
}

// keepCommand saves an event's command in this clone, and returns what was saved.
func (l *Ledger) keepCommand(event Event, keys commandKeys) (keptCommand, error) {
	kept, saved := l.keptFor(event, keys)
	if saved {
		return kept, nil
	}
	return kept, l.saveCommand(event, kept)
}

// published returns an event's line with the stand-in for the command.
func (k keptCommand) published(line Line) ([]byte, error) {
	withheld := []string{"command", "program"}
	if k.Mark != "" {
		withheld = append(withheld, "command_mark")
	}
	rest, err := withoutKeys(line.JSON, withheld)
	if err != nil {
		return nil, err
	}
	digest := hmac.New(sha256.New, []byte(k.Salt))
	digest.Write([]byte(*k.Command))
	return withKeys(rest, standIn{Program: k.Program, Digest: fmt.Sprintf("%.8x", digest.Sum(nil))})
}

// encodePublished is encode for the notes. A command is kept in this clone, as it was typed.
func (l *Ledger) encodePublished(event Event, body Body) ([]byte, error) {
	line, err := encode(event, body, l.scrub)
	if err != nil || !slices.Contains(commandTypes, event.Type) {
		return line.JSON, err
	}
	typed, err := encode(event, body, func(text string) string { return text })
	if err != nil {
		return nil, err
	}
	keys, _ := commandOf(typed)
	kept, err := l.keepCommand(event, keys)
	if err != nil {
		return nil, err
	}
	return kept.published(line)
}

// WithCommand returns an event with its command, if that was run in this clone. It is for the user's eyes, and never for publishing.
func (l *Ledger) WithCommand(line Line) Line {
	if !slices.Contains(commandTypes, line.Type) {
		return line
	}
	_, hasCommand := commandOf(line)
	kept, saved := l.loadCommand(line.Event)
	if hasCommand || !saved {
		return line
	}
	text, err := withKeys(line.JSON, kept.commandKeys)
	if err != nil {
		return line
	}
	return Line{line.Event, text}
}
