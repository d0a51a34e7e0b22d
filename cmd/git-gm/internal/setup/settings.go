package setup

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/tailscale/hujson"

	"gitgm/gitops/jsonc"
	"gitgm/gitops/textfile"
)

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
		if textOf(&object.Members[i].Name) == key {
			return &object.Members[i].Value
		}
	}
	return nil
}

// field is member for a value that need not be an object.
func field(value hujson.Value, key string) *hujson.Value {
	object, ok := value.Value.(*hujson.Object)
	if !ok {
		return nil
	}
	return member(object, key)
}

// textOf returns a string's text or a number's digits. A missing value, a list and an object have none.
func textOf(value *hujson.Value) string {
	if value == nil {
		return ""
	}
	literal, _ := value.Value.(hujson.Literal)
	return literal.String()
}

// set gives a key of an object that has others a value. A new key is laid out like the last.
func set(object *hujson.Object, key string, value hujson.ValueTrimmed) {
	if member(object, key) == nil {
		before := string(object.Members[len(object.Members)-1].Name.BeforeExtra)
		indent := before[len(strings.TrimRight(before, " \t\r\n")):]
		object.Members = append(object.Members, hujson.ObjectMember{
			Name:  hujson.Value{BeforeExtra: hujson.Extra(indent), Value: hujson.String(key)},
			Value: hujson.Value{BeforeExtra: hujson.Extra(" ")},
		})
	}
	member(object, key).Value = value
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
