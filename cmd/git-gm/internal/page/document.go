package page

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"gitgm/gates/report"
	"gitgm/gates/secret"
)

//go:embed assets
var assets embed.FS

// Write writes the page as one file that asks for nothing else.
func Write(w io.Writer, content *Data) error {
	data, err := encode(content)
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, newDocument(false).with(data))
	return err
}

// encode makes JSON that is safe inside a script element.
func encode(content *Data) ([]byte, error) {
	var indented, compact, escaped bytes.Buffer
	if err := report.Object(&indented, content); err != nil {
		return nil, err
	}
	if err := json.Compact(&compact, indented.Bytes()); err != nil {
		return nil, err
	}
	// An item, a finding or an old event may quote a secret too.
	masked, _ := secret.RedactJSON(compact.Bytes())
	json.HTMLEscape(&escaped, masked)
	return escaped.Bytes(), nil
}

// document is the page, less its data.
type document struct {
	policy, head, tail string
}

func newDocument(live bool) document {
	style := joined("*.css")
	script := joined("*.js") + joined("start/*.js")
	// Trusted Types make the browser itself refuse to turn text into markup.
	policy := fmt.Sprintf("default-src 'none'; script-src '%s'; style-src '%s'; img-src data:; base-uri 'none'; form-action 'none'; "+
		"require-trusted-types-for 'script'; trusted-types 'none'", digest(script), digest(style))
	if live {
		policy += "; connect-src 'self'"
	}
	fill := strings.NewReplacer("{{policy}}", policy, "{{style}}", style, "{{script}}", script, "{{live}}", fmt.Sprint(live))
	head, tail, _ := strings.Cut(joined("page.html"), "{{data}}")
	return document{policy, fill.Replace(head), fill.Replace(tail)}
}

func (d document) with(data []byte) string { return d.head + string(data) + d.tail }

// joined makes one text of some assets. A file cannot import from itself, so the modules lose their
// import lines and share one scope. CRLF goes too, since a browser takes it out before it checks a digest.
func joined(pattern string) string {
	var text strings.Builder
	names, _ := fs.Glob(assets, "assets/"+pattern) // embedded files are always there
	for _, name := range names {
		content, _ := assets.ReadFile(name) // as above
		for _, line := range splitLines(content) {
			if !strings.HasPrefix(line, "import ") {
				text.WriteString(line + "\n")
			}
		}
	}
	return text.String()
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
