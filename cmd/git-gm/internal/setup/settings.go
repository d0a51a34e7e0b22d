package setup

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"gitgm/cmd/git-gm/internal/agent/client"
	"gitgm/gitops/jsonc"
	"gitgm/gitops/textfile"
)

// hookSettings is git gm's part of a client's JSON settings. The rest keeps its order, spacing and comments.
type hookSettings struct{ client *client.Client }

// command turns every failure into exit 1. Clients take higher codes, such as that of a missing program, for a refusal.
func (h hookSettings) command() string { return "git-gm hook " + h.client.Name + " || exit 1" }

func (h hookSettings) mark() string { return "gm hook " + h.client.Name }

// settingsFile is a parsed file, with how it is laid out.
type settingsFile struct {
	value             hujson.Value
	top               *hujson.Object
	bom               string
	lineBreak, indent string
}

func parseSettings(content string) (*settingsFile, error) {
	if isWide(content) {
		return nil, errWide
	}
	text := textfile.WithoutMark(content)
	f := &settingsFile{bom: content[:len(content)-len(text)], lineBreak: lineBreakOf(text), indent: "  "}
	if strings.TrimSpace(text) == "" {
		text = "{}\n"
	}
	value, err := jsonc.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("not valid JSON: %s", strings.TrimPrefix(err.Error(), "hujson: "))
	}
	f.value = value
	f.top, _ = f.value.Value.(*hujson.Object)
	if f.top == nil {
		return nil, errors.New("it must hold one JSON object")
	}
	if len(f.top.Members) > 0 {
		before := string(f.top.Members[0].Name.BeforeExtra)
		if space := before[strings.LastIndex(before, "\n")+1:]; strings.TrimSpace(space) == "" {
			f.indent = cmp.Or(space, f.indent)
		}
	}
	return f, nil
}

func (f *settingsFile) String() string { return f.bom + string(f.value.Pack()) }

func (f *settingsFile) newLine(depth int) hujson.Extra {
	return hujson.Extra(f.lineBreak + strings.Repeat(f.indent, depth))
}

// member returns the value of an object's key, or nil.
func member(object *hujson.Object, key string) *hujson.Value {
	for i := len(object.Members) - 1; i >= 0; i-- {
		if name, _ := object.Members[i].Name.Value.(hujson.Literal); name.String() == key {
			return &object.Members[i].Value
		}
	}
	return nil
}

// ensure returns the value of a key at some depth, and first adds the key if it is missing.
func (f *settingsFile) ensure(object *hujson.Object, key string, depth int, initial hujson.ValueTrimmed) hujson.ValueTrimmed {
	if member(object, key) == nil {
		if len(object.Members)+len(object.AfterExtra) == 0 {
			object.AfterExtra = f.newLine(depth - 1)
		}
		object.Members = append(object.Members, hujson.ObjectMember{
			Name:  hujson.Value{BeforeExtra: f.newLine(depth), Value: hujson.String(key)},
			Value: hujson.Value{BeforeExtra: hujson.Extra(" "), Value: initial},
		})
	}
	return member(object, key).Value
}

// newEntry lays out an element of an event's list as the rest of the file is.
func (f *settingsFile) newEntry(value any) (hujson.Value, error) {
	const depth = 3
	text, err := json.MarshalIndent(value, strings.Repeat(f.indent, depth), f.indent)
	if err != nil {
		return hujson.Value{}, err
	}
	entry, err := hujson.Parse([]byte(strings.ReplaceAll(string(text), "\n", f.lineBreak)))
	entry.BeforeExtra = f.newLine(depth)
	return entry, err
}

// hookSwitches are the settings with which a client turns all hooks off.
var hookSwitches = []struct{ pointer, value, shown string }{
	{"/disableAllHooks", "true", `"disableAllHooks": true`},
	{"/hooksConfig/enabled", "false", `"enabled": false from "hooksConfig"`},
}

// hookSwitchIn names the setting that turns all hooks off, if the content has one. Content that is no JSON sets nothing.
func hookSwitchIn(content string) string {
	f, err := parseSettings(content)
	if err != nil {
		return ""
	}
	for _, s := range hookSwitches {
		found := f.value.Find(s.pointer)
		if found == nil {
			continue
		}
		if value, ok := found.Value.(hujson.Literal); ok && string(value) == s.value {
			return s.shown
		}
	}
	return ""
}

func (h hookSettings) addTo(content string) (string, error) {
	f, err := parseSettings(content)
	if err != nil {
		return "", err
	}
	if h.client.Versioned {
		f.ensure(f.top, "version", 1, hujson.Int(1))
	}
	hooks, ok := f.ensure(f.top, "hooks", 1, &hujson.Object{}).(*hujson.Object)
	if !ok {
		return "", errors.New(`"hooks" must be an object`)
	}
	for _, event := range h.client.Subscriptions {
		list, ok := f.ensure(hooks, event, 2, &hujson.Array{}).(*hujson.Array)
		if !ok {
			return "", fmt.Errorf("hooks.%s must be a list", event)
		}
		if slices.ContainsFunc(list.Elements, h.holdsOurs) {
			continue
		}
		if len(list.Elements)+len(list.AfterExtra) == 0 {
			list.AfterExtra = f.newLine(2)
		}
		entry, err := f.newEntry(h.client.Entry(h.command()))
		if err != nil {
			return "", err
		}
		list.Elements = append(list.Elements, entry)
	}
	return f.String(), nil
}

// isOurs reports whether a value is a handler that runs git gm.
func (h hookSettings) isOurs(value hujson.Value) bool {
	object, _ := value.Value.(*hujson.Object)
	if object == nil || member(object, "command") == nil {
		return false
	}
	return strings.Contains(member(object, "command").String(), h.mark())
}

func (h hookSettings) holdsOurs(value hujson.Value) bool {
	group := handlersOf(value)
	return h.isOurs(value) || group != nil && slices.ContainsFunc(group.Elements, h.isOurs)
}

// handlersOf returns the list inside a group of handlers, or nil.
func handlersOf(value hujson.Value) *hujson.Array {
	object, _ := value.Value.(*hujson.Object)
	if object == nil || member(object, "hooks") == nil {
		return nil
	}
	list, _ := member(object, "hooks").Value.(*hujson.Array)
	return list
}

// empties takes git gm's handlers out of a list, and reports whether that left it empty.
func (h hookSettings) empties(list *hujson.Array) bool {
	if list == nil || len(list.Elements) == 0 {
		return false
	}
	list.Elements = slices.DeleteFunc(list.Elements, func(entry hujson.Value) bool { return h.isOurs(entry) || h.empties(handlersOf(entry)) })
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
		if name, _ := m.Name.Value.(hujson.Literal); name.String() != "hooks" || hooks == nil || len(hooks.Members) == 0 {
			return false
		}
		hooks.Members = slices.DeleteFunc(hooks.Members, func(event hujson.ObjectMember) bool {
			list, _ := event.Value.Value.(*hujson.Array)
			return h.empties(list)
		})
		return len(hooks.Members) == 0
	})
	return f.String(), nil
}
