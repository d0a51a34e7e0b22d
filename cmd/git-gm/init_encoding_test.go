package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"gitgm/gitops/gittest"
)

var wideEncodings = map[string]encoding.Encoding{
	"UTF-16LE":         unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"UTF-16BE":         unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	"UTF-16LE, no BOM": unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
	"UTF-32BE":         utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
}

func encodedAs(t *testing.T, e encoding.Encoding, text string) string {
	t.Helper()
	saved, err := e.NewEncoder().String(text)
	must(t, err)
	return saved
}

func bytesOf(t *testing.T, repo gittest.Repo, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(repo.Dir, name))
	must(t, err)
	return string(content)
}

func TestInitKeepsTheUsersBytes(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		encoding  encoding.Encoding
		word, end string
	}{
		"Windows-1252": {charmap.Windows1252, "café €", "\r\n"},
		"Shift-JIS":    {japanese.ShiftJIS, "日本語", "\n"},
		"UTF-8, BOM":   {unicode.UTF8BOM, "café", "\r\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := gittest.New(t)
			rules := encodedAs(t, c.encoding, "# Rules"+c.end+c.word+c.end)
			settings := encodedAs(t, c.encoding, "{"+c.end+`  "note": "`+c.word+`"`+c.end+"}"+c.end)
			repo.Write("GEMINI.md", rules)
			repo.Write(".gemini/settings.json", settings)
			gm(t, repo, "init", "--agent", "gemini")
			added, kept := strings.CutPrefix(bytesOf(t, repo, "GEMINI.md"), rules)
			if !kept || !strings.Contains(added, "git gm checkpoint") || encodedAs(t, c.encoding, "x"+added) != encodedAs(t, c.encoding, "x")+added {
				t.Errorf("the file is not the user's text and then the section, in one encoding: %q", added)
			}
			for _, text := range []string{added, bytesOf(t, repo, ".gemini/settings.json")} {
				if strings.ContainsAny(strings.ReplaceAll(text, c.end, ""), "\r\n") {
					t.Errorf("line breaks are mixed: %q", text)
				}
			}
			// Another clone has no record of the files as they were.
			must(t, os.RemoveAll(filepath.Join(repo.Dir, ".git", "gm")))
			gm(t, repo, "uninstall")
			if bytesOf(t, repo, "GEMINI.md") != rules || bytesOf(t, repo, ".gemini/settings.json") != settings {
				t.Errorf("uninstall left %q and %q", bytesOf(t, repo, "GEMINI.md"), bytesOf(t, repo, ".gemini/settings.json"))
			}
		})
	}
}

func TestInitAndUninstallRefuseWideText(t *testing.T) {
	t.Parallel()
	for name, wide := range wideEncodings {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			repo := gittest.New(t)
			refuses := func(file, text string, args ...string) {
				t.Helper()
				repo.Write(file, encodedAs(t, wide, text))
				out, err := repo.Try(append([]string{"gm"}, args...)...)
				if err == nil || !strings.Contains(out, file+": it is saved as UTF-16") {
					t.Errorf("%s does not refuse %s: %v: %s", args[0], file, err, out)
				}
				if bytesOf(t, repo, file) != encodedAs(t, wide, text) {
					t.Errorf("%s changed %s", args[0], file)
				}
			}
			refuses("AGENTS.md", "# Règles\r\n", "init", "--agent", "codex,gemini")
			if _, err := os.Stat(filepath.Join(repo.Dir, ".codex")); err == nil {
				t.Error("codex is half set up")
			}
			// The other client was set up. Then an editor saves its files again.
			for _, file := range []string{"GEMINI.md", ".gemini/settings.json"} {
				refuses(file, bytesOf(t, repo, file), "uninstall")
				repo.Write(file, "")
				gm(t, repo, "init", "--agent", "gemini")
			}
			gm(t, repo, "uninstall")
		})
	}
}

// Earlier releases added their section to a wide file as UTF-8.
func TestUninstallMendsAGarbledFile(t *testing.T) {
	t.Parallel()
	const section = "\n\n<!-- git gm: git gm uninstall removes this section -->\nText\n<!-- end of git gm -->\n"
	repo := gittest.New(t)
	for name, wide := range wideEncodings {
		for _, end := range []string{"\n", "\r\n"} {
			rules := encodedAs(t, wide, "# Règles"+end)
			repo.Write("AGENTS.md", strings.TrimSuffix(rules, end)+strings.ReplaceAll(section, "\n", end))
			gm(t, repo, "uninstall")
			if left := bytesOf(t, repo, "AGENTS.md"); left != rules {
				t.Errorf("%s: %q is left of %q", name, left, rules)
			}
		}
	}
}
