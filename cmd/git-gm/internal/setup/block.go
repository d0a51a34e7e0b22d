package setup

import (
	"errors"
	"strings"
)

const shebang = "#!/bin/sh\n"

// block is a part made of lines between two marks.
type block struct {
	begin, end, body string
	// script puts it right after the first line, ahead of any "exit" or "exec". Otherwise it goes last.
	script bool
}

const (
	beginMark = ">>> git gm: git gm uninstall removes this part"
	endMark   = "<<< git gm"
)

func commentBlock(body string) block {
	return block{begin: "# " + beginMark, end: "# " + endMark, body: body}
}

func scriptBlock(body string) block {
	b := commentBlock(body)
	b.script = true
	return b
}

// cut returns what stands before and after the block.
func (b block) cut(content string) (before, after string, found bool, err error) {
	before, rest, found := strings.Cut(content, b.begin)
	if !found {
		return content, "", false, nil
	}
	if _, after, found = strings.Cut(rest, b.end); !found {
		return "", "", false, errors.New(`git gm's part has lost its last line, "` + b.end + `": put that back, or remove the part`)
	}
	return before, strings.TrimPrefix(strings.TrimPrefix(after, "\r"), "\n"), true, nil
}

func (b block) addTo(content string) (string, error) {
	before, after, found, err := b.cut(content)
	lineBreak := "\n"
	if !b.script && strings.Contains(content, "\r") {
		lineBreak = "\r\n"
	}
	switch {
	case found:
	case b.script && content == "":
		before = shebang
	case b.script:
		before, after, _ = strings.Cut(content, "\n")
		before += "\n"
	case content != "":
		before = strings.TrimSuffix(content, lineBreak) + lineBreak + lineBreak
	}
	return before + strings.ReplaceAll(b.begin+"\n"+b.body+b.end+"\n", "\n", lineBreak) + after, err
}

func (b block) takeFrom(content string) (string, error) {
	before, after, found, err := b.cut(content)
	if found && !b.script && after == "" {
		for _, lineBreak := range []string{"\r\n", "\n"} {
			if strings.HasSuffix(before, lineBreak+lineBreak) {
				return strings.TrimSuffix(before, lineBreak), nil
			}
		}
	}
	return before + after, err
}
