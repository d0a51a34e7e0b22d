package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/xrash/smetrics"
	"go.yaml.in/yaml/v3"

	"gitgm/gitops/textfile"
	"gitgm/prd/yamlfault"
)

// MaxSize is the largest settings file that is read.
const MaxSize = 256 << 10

// maxValues stops aliases from multiplying a small file into a huge one.
const maxValues = 20000

// Parse reads settings. ruleIDs are the keys that "rules" may have. An error names the file, the line and the cause.
func Parse(content []byte, ruleIDs []string) (*Config, error) {
	if len(content) > MaxSize {
		return nil, fmt.Errorf("%s: it is larger than the limit of %d KiB", File, MaxSize>>10)
	}
	text, _, err := textfile.Decode(content)
	if unreadable, ok := errors.AsType[*textfile.Error](err); ok {
		return nil, fmt.Errorf("%s:%d: %s", File, unreadable.Line, unreadable.Explain(File))
	}
	content = []byte(text)
	config := defaults()
	r := reader{ruleIDs: ruleIDs, lines: strings.Split(text, "\n")}
	for documents := yaml.NewDecoder(bytes.NewReader(content)); ; {
		var document yaml.Node
		if err := documents.Decode(&document); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, cmp.Or(ConflictIn(content), pastedIn(content), syntaxError(text, err))
		}
		if err := r.read(document.Content[0], reflect.ValueOf(config).Elem(), "", ""); err != nil {
			return nil, cmp.Or(pastedIn(content), err)
		}
	}
	if config.Stop == "" {
		config.Stop = "auto"
		if config.Strict() {
			config.Stop = "always"
		}
	}
	return config, nil
}

// ConflictIn returns an error that names the first of a merge's markers in the settings, or nil.
func ConflictIn(content []byte) error {
	for i, line := range bytes.Split(content, []byte("\n")) {
		if bytes.HasPrefix(line, []byte("<<<<<<< ")) {
			return fmt.Errorf("%s:%d: a merge left a conflict here: keep one side, and take the markers out", File, i+1)
		}
	}
	return nil
}

// pastedIn names what copying from a web page left in settings that do not parse. YAML's own error would point elsewhere.
func pastedIn(content []byte) error {
	for i, line := range strings.Split(string(content), "\n") {
		switch {
		case strings.HasPrefix(line, "```"):
			return fmt.Errorf("%s:%d: this is Markdown's code fence: delete both of its lines", File, i+1)
		case strings.Contains(line, ":\u00a0"), strings.HasPrefix(strings.TrimLeft(line, " -"), "\u00a0"):
			return fmt.Errorf("%s:%d: this line has a no-break space: type a plain one in its place", File, i+1)
		}
	}
	return nil
}

// syntaxHints say what the library's causes mostly mean in settings.
var syntaxHints = map[string]string{
	"found character that cannot start any token":           "indent with spaces, and put quotes around a value that starts with @, % or `",
	"did not find expected alphabetic or numeric character": "put quotes around a pattern that starts with *, and around all of a command that starts with a quote",
	"did not find expected key":                             "check the indent, and put quotes around all of a command that starts with a quote",
	"mapping values are not allowed in this context":        `put quotes around a value that has ": " in it`,
	"found unexpected end of stream":                        "a quote is not closed",
}

func syntaxError(text string, err error) error {
	line, cause := yamlfault.Find(text, err)
	if hint := syntaxHints[cause]; hint != "" {
		cause += " (" + hint + ")"
	}
	return fmt.Errorf("%s:%d: %s", File, line, cause)
}

// reader fills a Config by its tags, with errors that a YAML library's own decoding cannot give.
type reader struct {
	ruleIDs []string
	lines   []string
	values  int
}

func failAt(node *yaml.Node, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", File, node.Line, fmt.Sprintf(format, args...))
}

func (r *reader) read(node *yaml.Node, into reflect.Value, key string, tag reflect.StructTag) error {
	r.values++
	if r.values > maxValues {
		return failAt(node, "it holds more than the limit of %d values", maxValues)
	}
	if tag.Get("verbatim") != "" && r.startsWith(node, '!') {
		return failAt(node, "%s: YAML drops a ! at the start of a value: put the command in quotes", key)
	}
	node = resolved(node)
	if node.Tag == "!!null" {
		return nil
	}
	if custom, ok := into.Addr().Interface().(yaml.Unmarshaler); ok {
		r.values += len(node.Content)
		if err := custom.UnmarshalYAML(node); err != nil {
			return failAt(node, "%s: %v", key, err)
		}
		return nil
	}
	switch into.Kind() {
	case reflect.Struct, reflect.Map:
		return r.readMapping(node, into, key, tag)
	case reflect.Slice:
		return r.readList(node, into, key, tag)
	}
	if node.Kind != yaml.ScalarNode && tag.Get("verbatim") != "" {
		return failAt(node, "%s takes one shell command, not a list or keys: join several with &&, and put one that starts with [ or { in quotes", key)
	}
	if node.Kind != yaml.ScalarNode {
		return failAt(node, "%s takes one value, not a list or keys", key)
	}
	if err := setScalar(into, node.Value, tag); err != nil {
		return failAt(node, "%s: %v", key, err)
	}
	return nil
}

// startsWith reports whether a value, as it was typed, starts with a character.
func (r *reader) startsWith(node *yaml.Node, first rune) bool {
	if node.Line > len(r.lines) {
		return false
	}
	line := []rune(r.lines[node.Line-1])
	return node.Column <= len(line) && line[node.Column-1] == first
}

func (r *reader) readList(node *yaml.Node, into reflect.Value, key string, tag reflect.StructTag) error {
	elements := []*yaml.Node{node}
	if node.Kind == yaml.SequenceNode {
		elements = node.Content
	}
	for _, element := range elements {
		value := reflect.New(into.Type().Elem()).Elem()
		if err := r.read(element, value, key, tag); err != nil {
			return err
		}
		into.Set(reflect.Append(into, value))
	}
	return nil
}

func (r *reader) readMapping(node *yaml.Node, into reflect.Value, parent string, tag reflect.StructTag) error {
	if node.Kind != yaml.MappingNode {
		return failAt(node, "%s", strings.TrimPrefix(parent+`: expected lines of "key: value"`, ": "))
	}
	seen := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		name := pair[0].Value
		read := func(into reflect.Value, tag reflect.StructTag) error { return r.read(pair[1], into, name, tag) }
		if into.Kind() == reflect.Struct {
			field, err := fieldNamed(into.Type(), name)
			if err != nil {
				return failAt(pair[0], "%v", err)
			}
			name = field.Tag.Get("yaml")
			if seen[name] == 0 {
				err = read(into.FieldByIndex(field.Index), field.Tag)
			}
			if err != nil {
				return err
			}
		} else {
			if parent == "rules" && !slices.Contains(r.ruleIDs, name) {
				return failAt(pair[0], "unknown rule %q: did you mean %q?", name, Nearest(name, r.ruleIDs))
			}
			value := reflect.New(into.Type().Elem()).Elem()
			if err := read(value, tag); err != nil {
				return err
			}
			if into.IsNil() {
				into.Set(reflect.MakeMap(into.Type()))
			}
			if !value.IsZero() || value.Kind() == reflect.Struct {
				into.SetMapIndex(reflect.ValueOf(name), value)
			}
		}
		if seen[name] != 0 {
			return failAt(pair[0], "%s is already set on line %d", name, seen[name])
		}
		seen[name] = pair[0].Line
	}
	return nil
}

// fieldNamed takes wave_size, waveSize and Wave-Size for wave-size.
func fieldNamed(settings reflect.Type, name string) (reflect.StructField, error) {
	plain := strings.NewReplacer("-", "", "_", "", " ", "")
	var keys []string
	for field := range settings.Fields() {
		key := field.Tag.Get("yaml")
		if key == "" {
			continue
		}
		if strings.EqualFold(plain.Replace(key), plain.Replace(name)) {
			return field, nil
		}
		keys = append(keys, key)
	}
	return reflect.StructField{}, fmt.Errorf("unknown key %q: did you mean %q?", name, Nearest(name, keys))
}

var (
	booleans = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}
	// respellings are what people, and tools that rewrite YAML, put for a level.
	respellings = map[string]string{"warn": "warning", "false": "off"}
)

func setScalar(into reflect.Value, text string, tag reflect.StructTag) error {
	word := strings.ToLower(strings.TrimSpace(text))
	switch choices := strings.Fields(tag.Get("oneof")); {
	case into.Kind() == reflect.Bool:
		value, ok := booleans[word]
		if !ok {
			return fmt.Errorf("%q is neither true nor false", text)
		}
		into.SetBool(value)
	case into.CanInt():
		least, _ := strconv.ParseInt(tag.Get("min"), 10, 64) // 0 for a field with no such tag
		value, err := strconv.ParseInt(strings.ReplaceAll(word, "_", ""), 10, 64)
		if err != nil || value < least {
			return fmt.Errorf("%q is not a whole number of at least %d", text, least)
		}
		into.SetInt(value)
	case len(choices) == 0:
		into.SetString(strings.TrimSpace(text))
	case slices.Contains(choices, word):
		into.SetString(word)
	case slices.Contains(choices, respellings[word]):
		into.SetString(respellings[word])
	default:
		return fmt.Errorf("%q is not one of %s", text, strings.Join(choices, ", "))
	}
	return nil
}

// Nearest returns the candidate that a mistyped word most resembles.
func Nearest(word string, candidates []string) string {
	best := ""
	bestScore := -1.0
	for _, candidate := range candidates {
		score := smetrics.JaroWinkler(strings.ToLower(word), candidate, 0.7, 4)
		if strings.HasSuffix(candidate, "/"+word) {
			score = 1
		}
		if score > bestScore {
			best = candidate
			bestScore = score
		}
	}
	return best
}
