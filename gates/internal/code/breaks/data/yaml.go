package data

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"

	"gitgm/prd/lazy"
)

var yamlAlias = lazy.Pattern(`[\s\[{,]\*([\w-]+)`)

func readYAML(text string) *node {
	if documents := readDocuments("", text); documents != nil {
		return documents
	}
	// The library stops at an alias that has no anchor, but takes the anchors of an earlier document.
	var anchors []string
	for _, match := range yamlAlias().FindAllStringSubmatch(text, -1) {
		anchors = append(anchors, "&"+match[1]+" 0")
	}
	if len(anchors) == 0 {
		return nil
	}
	return readDocuments("["+strings.Join(anchors, ", ")+"]\n---\n", text)
}

// readDocuments reads a text that follows a preamble of ours.
func readDocuments(preamble, text string) *node {
	documents := &node{kind: stream}
	decoder := yaml.NewDecoder(strings.NewReader(preamble + text))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return documents
		}
		if err != nil {
			return nil
		}
		r := yamlReader{preambleLines: strings.Count(preamble, "\n"), anchors: map[string]bool{}}
		for _, content := range document.Content {
			documents.add(r.convert(content, 0))
		}
		if r.isTooDeep {
			return nil
		}
	}
}

// yamlReader reads one document.
type yamlReader struct {
	preambleLines int
	anchors       map[string]bool
	isTooDeep     bool
}

// convert follows no alias. So a key may override one that "<<" brings in, and no chain of aliases can grow the tree.
func (r *yamlReader) convert(value *yaml.Node, depth int) *node {
	n := &node{line: value.Line - r.preambleLines}
	if depth > deepest {
		r.isTooDeep = true
		return n
	}
	if value.Anchor != "" {
		r.anchors[value.Anchor] = true
	}
	switch value.Kind {
	case yaml.AliasNode:
		n.text = "*" + value.Value
		if !r.anchors[value.Value] {
			n.kind = dangling
		}
	case yaml.MappingNode:
		n.kind = mapping
		for i := 0; i+1 < len(value.Content); i += 2 {
			key := r.convert(value.Content[i], depth+1)
			member := n.add(r.convert(value.Content[i+1], depth+1))
			member.key = key.text
			member.line = key.line
		}
	case yaml.SequenceNode:
		// A tag, such as CloudFormation's !Join, makes the entries a function's arguments.
		n.kind = list
		if value.Style&yaml.TaggedStyle != 0 {
			n.kind = stream
		}
		for _, entry := range value.Content {
			n.add(r.convert(entry, depth+1))
		}
	case yaml.ScalarNode, yaml.DocumentNode:
		if value.Tag != "!!str" {
			n.kind = constant
		}
		if value.Tag != "!!null" {
			n.text = value.Value
		}
	}
	return n
}
