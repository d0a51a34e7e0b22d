package data

import (
	"bytes"
	"strings"

	"github.com/tailscale/hujson"

	"gitgm/gitops/jsonc"
)

func readJSON(text string) *node { return readJSONBelow(0, text) }

// readJSONLines passes over a line that is no JSON: it spoils no other.
func readJSONLines(text string) *node {
	records := &node{kind: stream}
	above := 0
	for line := range strings.Lines(text) {
		if record := readJSONBelow(above, line); record != nil {
			records.add(record)
		}
		above++
	}
	return records
}

func readJSONBelow(linesAbove int, text string) *node {
	value, err := jsonc.Parse(jsonc.PlainSpaces(text))
	if err != nil {
		return nil
	}
	return jsonReader{linesAbove, lineStartsOf(text)}.convert(&value)
}

type jsonReader struct {
	linesAbove int
	starts     lineStarts
}

func (r jsonReader) lineOf(value *hujson.Value) int {
	return r.linesAbove + r.starts.lineAt(value.StartOffset)
}

func (r jsonReader) convert(value *hujson.Value) *node {
	n := &node{line: r.lineOf(value)}
	switch inside := value.Value.(type) {
	case *hujson.Object:
		n.kind = mapping
		for i := range inside.Members {
			member := &inside.Members[i]
			child := n.add(r.convert(&member.Value))
			child.key = jsonText(&member.Name)
			child.line = r.lineOf(&member.Name)
		}
	case *hujson.Array:
		n.kind = list
		for i := range inside.Elements {
			n.add(r.convert(&inside.Elements[i]))
		}
	case hujson.Literal:
		n.text = jsonText(value)
		if inside.Kind() != '"' {
			n.kind = constant
		}
	}
	return n
}

// jsonText gives a literal without its quotes and escapes, and "" for null.
func jsonText(value *hujson.Value) string {
	literal, isLiteral := value.Value.(hujson.Literal)
	switch {
	case !isLiteral || literal.Kind() == 'n':
		return ""
	case bytes.ContainsRune(literal, '\\'):
		return literal.String()
	}
	return string(bytes.Trim(literal, `"`))
}
