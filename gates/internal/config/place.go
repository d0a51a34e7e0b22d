package config

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"gitgm/gitops/textfile"
)

// Place names the line of valid settings that sets a key of one word, as in ".gm.yml:3".
func Place(content []byte, key string) string {
	text, _, _ := textfile.Decode(content) // valid settings decode
	for documents := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if err := documents.Decode(&document); err != nil {
			return File
		}
		for pair := range slices.Chunk(document.Content[0].Content, 2) {
			if strings.EqualFold(pair[0].Value, key) {
				return fmt.Sprintf("%s:%d", File, pair[0].Line)
			}
		}
	}
}
