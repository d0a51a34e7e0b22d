package client

import (
	"slices"
	"strings"
	"unicode"
)

// Words in the names of tools.
var (
	lookingWords = []string{
		"read", "view", "cat", "get", "list", "ls", "glob", "grep", "find", "search", "query", "fetch", "browse", "navigate", "screenshot", "lsp",
		"show", "diff", "log",
		"agent", "task", "spawn", "workflow", "skill", "monitor",
	}
	reportingWords = []string{
		"report", "submit", "send", "post", "reply", "comment", "notify", "ask", "propose", "handback", "handoff", "create", "add", "update",
		"write", "save", "complete", "done", "finish", "stop", "end", "exit", "close", "cancel", "kill", "interrupt", "delete", "wait",
	}
)

// classOf takes a tool for one that looks only where its name says so. An agent that is past its budget may use
// any other, so that no new way to hand in its work is closed to it.
func (c *Client) classOf(tool string) Class {
	if class, listed := c.tools[tool]; listed {
		return class
	}
	// A server's name says nothing of its tool.
	parts := strings.Split(tool, "__")
	words := wordsOfName(parts[len(parts)-1])
	hasOneOf := func(list []string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return slices.Contains(list, word) })
	}
	switch {
	case isSavingTool(tool):
		return Saves
	case hasOneOf(reportingWords):
		return Reports
	case hasOneOf(lookingWords):
		return Looks
	}
	return Unknown
}

// wordsOfName splits WebFetch and web_fetch alike.
func wordsOfName(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, letter := range name {
		if unicode.IsUpper(letter) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(letter))
		previous = letter
	}
	return strings.FieldsFunc(spaced.String(), func(letter rune) bool { return !unicode.IsLetter(letter) })
}

// isSavingTool knows the MCP tools of git gm and of git's servers, under any client's prefix.
func isSavingTool(name string) bool {
	return slices.ContainsFunc([]string{"checkpoint", "finish", "remember", "git_add", "git_commit", "git_push", "git_status"},
		func(tool string) bool { return strings.HasSuffix(name, tool) })
}
