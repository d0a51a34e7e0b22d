package setup

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/cmd/git-gm/internal/sorted"
)

// hookSettings is git gm's part of a client's JSON settings. The rest keeps its order, spacing and comments.
type hookSettings struct{ client *client.Client }

func (h hookSettings) mark() string { return h.client.Mark() }

// drift is how a file's hooks differ from those that init writes.
type drift struct {
	// These list events: without a hook, with it twice, and with another timeout.
	lacking, doubled, mistimed []string
	// earlier is set when a line is an earlier release's.
	earlier bool
	// risky is a line of the user's own that fails where git-gm does.
	risky string
}

// String says what init would mend, after the file's name.
func (d drift) String() string {
	var faults []string
	if d.earlier {
		faults = append(faults, "has an earlier release's hook lines, which fail in Windows PowerShell and wherever git-gm is missing")
	}
	if len(d.lacking) > 0 {
		faults = append(faults, "lacks some of git gm's hooks: "+strings.Join(d.lacking, ", "))
	}
	if len(d.doubled) > 0 {
		faults = append(faults, "runs git gm twice at "+strings.Join(d.doubled, ", "))
	}
	if len(d.mistimed) > 0 {
		faults = append(faults, "has the wrong timeout at "+strings.Join(d.mistimed, ", "))
	}
	return cmp.Or(strings.Join(faults, "; it "), "is out of date")
}

func (h hookSettings) addTo(content string) (string, error) {
	updated, _, err := h.update(content)
	return updated, err
}

// update returns the content with the hooks up to date, and how they were not.
func (h hookSettings) update(content string) (string, drift, error) {
	var found drift
	f, err := parseSettings(content)
	if err != nil {
		return "", found, err
	}
	if h.client.Versioned {
		f.ensure(f.top, "version", 1, hujson.Int(1))
	}
	hooks, ok := f.ensure(f.top, "hooks", 1, &hujson.Object{}).(*hujson.Object)
	if !ok {
		return "", found, errors.New(`"hooks" must be an object`)
	}
	for _, event := range hooks.Members {
		if list, ok := event.Value.Value.(*hujson.Array); ok {
			h.renew(textOf(&event.Name), list, &found)
		}
	}
	for _, event := range h.client.Subscriptions {
		list, ok := f.ensure(hooks, event, 2, &hujson.Array{}).(*hujson.Array)
		if !ok {
			return "", found, fmt.Errorf("hooks.%s must be a list", event)
		}
		if slices.ContainsFunc(list.Elements, h.holdsOurs) {
			continue
		}
		if len(list.Elements)+len(list.AfterExtra) == 0 {
			list.AfterExtra = f.newLine(2)
		}
		entry, err := f.newEntry(h.client.Entry(event))
		if err != nil {
			return "", found, err
		}
		list.Elements = append(list.Elements, entry)
		found.lacking = append(found.lacking, event)
	}
	return f.String(), found, nil
}

// renew brings the handlers that init wrote for an event up to date, and drops those that repeat one. The user's own stay.
func (h hookSettings) renew(event string, list *hujson.Array, found *drift) {
	served := map[string]bool{}
	prune(list, "", func(handler hujson.Value, matcher string) bool {
		if !h.isOurs(handler) {
			return false
		}
		line := field(handler, "command")
		isRepeat := served[matcher]
		served[matcher] = true
		if !h.client.IsInitsLine(textOf(line)) {
			if !strings.Contains(textOf(line), "exit 0") {
				found.risky = textOf(line)
			}
			return false
		}
		if isRepeat {
			found.doubled = sorted.Union(found.doubled, []string{event})
			return true
		}
		if textOf(line) != h.client.Line() {
			found.earlier = true
			line.Value = hujson.String(h.client.Line())
		}
		wanted := hujson.Int(int64(h.client.Timeout(event)))
		if textOf(field(handler, "timeout")) != wanted.String() {
			found.mistimed = sorted.Union(found.mistimed, []string{event})
			set(handler.Value.(*hujson.Object), "timeout", wanted)
		}
		return false
	})
}

// isOurs reports whether a value is a handler that runs git gm.
func (h hookSettings) isOurs(value hujson.Value) bool {
	return strings.Contains(textOf(field(value, "command")), h.mark())
}

func (h hookSettings) holdsOurs(value hujson.Value) bool {
	group := handlersOf(value)
	return h.isOurs(value) || group != nil && slices.ContainsFunc(group.Elements, h.isOurs)
}

// handlersOf returns the list inside a group of handlers, or nil.
func handlersOf(value hujson.Value) *hujson.Array {
	handlers := field(value, "hooks")
	if handlers == nil {
		return nil
	}
	list, _ := handlers.Value.(*hujson.Array)
	return list
}

// prune takes the handlers that drop picks out of a list, with the groups that held no other, and reports whether that left it empty.
func prune(list *hujson.Array, matcher string, drop func(handler hujson.Value, matcher string) bool) bool {
	if list == nil || len(list.Elements) == 0 {
		return false
	}
	list.Elements = slices.DeleteFunc(list.Elements, func(entry hujson.Value) bool {
		own := matcher + textOf(field(entry, "matcher"))
		return drop(entry, own) || prune(handlersOf(entry), own, drop)
	})
	return len(list.Elements) == 0
}

func (h hookSettings) takeFrom(content string) (string, error) {
	if !strings.Contains(content, h.mark()) {
		return content, nil
	}
	f, err := parseSettings(content)
	if err != nil {
		return "", err
	}
	f.top.Members = slices.DeleteFunc(f.top.Members, func(m hujson.ObjectMember) bool {
		hooks, _ := m.Value.Value.(*hujson.Object)
		if textOf(&m.Name) != "hooks" || hooks == nil || len(hooks.Members) == 0 {
			return false
		}
		hooks.Members = slices.DeleteFunc(hooks.Members, func(event hujson.ObjectMember) bool {
			list, _ := event.Value.Value.(*hujson.Array)
			return prune(list, "", func(handler hujson.Value, _ string) bool { return h.isOurs(handler) })
		})
		return len(hooks.Members) == 0
	})
	return f.String(), nil
}
