package prd

import (
	"sync"

	"gitgm/prd/internal/doc"
)

// Memo spares parsing a GSD plan again for each copy of the plan that holds it. Its zero value is
// ready and safe for concurrent use, and a nil one remembers nothing.
type Memo struct{ frontMatter sync.Map }

// parseYAML returns nodes that the caller must not change.
func (m *Memo) parseYAML(text string) (*doc.Node, error) {
	if m == nil {
		return doc.ParseYAML(text)
	}
	parse, _ := m.frontMatter.LoadOrStore(text, sync.OnceValues(func() (*doc.Node, error) { return doc.ParseYAML(text) }))
	return parse.(func() (*doc.Node, error))()
}
