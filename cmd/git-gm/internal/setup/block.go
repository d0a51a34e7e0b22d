package setup

import (
	"errors"
	"fmt"
	"strings"

	"gitgm/gates/step"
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

func (b block) mark() string { return b.begin }

// cut returns what stands before and after the block.
func (b block) cut(content string) (before, after string, found bool, err error) {
	before, rest, found := strings.Cut(content, b.begin)
	if !found {
		return content, "", false, nil
	}
	_, after, found = strings.Cut(rest, b.end)
	if !found {
		return "", "", false, errors.New(`git gm's part has lost its last line, "` + b.end + `": put that back, or remove the part`)
	}
	return before, strings.TrimPrefix(strings.TrimPrefix(after, "\r"), "\n"), true, nil
}

func (b block) addTo(content string) (string, error) {
	before, after, found, err := b.cut(content)
	lineBreak := "\n"
	if !b.script {
		lineBreak = lineBreakOf(content)
	}
	wide := !b.script && isWide(content) // a script may carry an archive after its last line
	switch {
	case wide && found:
		return "", fmt.Errorf("it is saved as UTF-16 or UTF-32, and git gm's part in it is not: run %s, save it as UTF-8, and run this again", step.GM("uninstall"))
	case wide:
		return "", errWide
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
			text, found := strings.CutSuffix(before, lineBreak+lineBreak)
			switch {
			// Earlier releases wrote into such files, and both breaks are theirs unless one completes a character.
			case found && isWide(text) && len(text)%2 == 0:
				return text, nil
			case found:
				return text + lineBreak, nil
			}
		}
	}
	return before + after, err
}
