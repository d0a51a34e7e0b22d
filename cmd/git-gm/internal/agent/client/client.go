// Package client translates between each coding agent's hook protocol and one neutral form.
// All that is particular to a client is in that client's file.
package client

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// Client is one coding agent's program.
type Client struct {
	Name string
	// Settings and Instructions are its files in a project.
	Settings, Instructions string
	// Fallback is the file that it reads in a project that has no Instructions.
	Fallback string
	// NoImports is set when an instruction file cannot take in another.
	NoImports bool
	// Plugin, if any, is the text of Settings, which is then a program and lists no hooks.
	Plugin string
	// Switches are further files in which a project can turn all hooks off.
	Switches []string
	// Note is what a user must do before it runs a project's hooks.
	Note string
	// Subscriptions are the events that init asks for.
	Subscriptions []string
	// Versioned settings need "version": 1.
	Versioned bool
	// LateContext is set when nothing but a refusal reaches the agent before a tool.
	LateContext bool
	// SessionVariable, if any, names the session in the environment of the agent's commands.
	SessionVariable string

	form   hookForm
	events map[string]Kind
	// tools lists those whose name does not tell what they do.
	tools map[string]Class
	// decode, when not nil, reads an event that is not in the form that the others share.
	decode func(input []byte, p *payload) error
	// adjust, when not nil, amends an event from the fields that only this client sends.
	adjust func(*Event, *payload)
	encode func(*Event, Reply) any
	// sample reads one line of a transcript. It is nil if transcripts hold no usage.
	sample func(e *Event, line []byte) (sample, bool)
	// define, when not nil, finds the definition of a kind of agent.
	define func(root, kind string) Definition
}

// All lists the clients.
func All() []*Client { return []*Client{claude(), codex(), gemini(), cursor(), copilot(), opencode()} }

// StartedThis reports whether the environment is that of an agent's command, as far as agents mark it.
func StartedThis() bool {
	return slices.ContainsFunc(All(), func(c *Client) bool { return c.SessionVariable != "" && os.Getenv(c.SessionVariable) != "" })
}

// Names lists the clients' names.
func Names() []string {
	var names []string
	for _, c := range All() {
		names = append(names, c.Name)
	}
	return names
}

// Named returns the client with this name.
func Named(name string) (*Client, error) {
	all := All()
	if i := slices.IndexFunc(all, func(c *Client) bool { return c.Name == name }); i >= 0 {
		return all[i], nil
	}
	return nil, fmt.Errorf("unknown agent %q: choose from %s", name, strings.Join(Names(), ", "))
}
