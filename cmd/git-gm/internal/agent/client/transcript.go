package client

import (
	"bytes"
	"cmp"
	"iter"
	"os"

	"gitgm/gitops/textfile"
)

// A transcript is read from its end, and never further back than maxTail.
const (
	firstTail = 16 << 10
	maxTail   = 4 << 20
)

// sample is what one line of a transcript says about usage. No tokens mark a compaction.
type sample struct {
	tokens, window int
	model          string
	// turn is the same on all lines of one answer.
	turn string
}

// Usage is how much of its context and its turns an agent has used.
type Usage struct {
	Tokens int `json:"tokens"`
	// Window is 0 unless the transcript gives it.
	Window int    `json:"window"`
	Model  string `json:"model"`
	Turns  int    `json:"turns"`
	// Counted is the offset up to which turns were counted, and LastTurn the last of them.
	Counted  int64  `json:"counted"`
	LastTurn string `json:"last_turn"`
}

// Usage brings an earlier reading up to date. Turns are counted only up to maxTurns.
func (c *Client) Usage(e *Event, usage Usage, maxTurns int) Usage {
	info, err := os.Stat(e.Transcript)
	if c.sample == nil || err != nil || !info.Mode().IsRegular() {
		return usage
	}
	file, err := os.Open(e.Transcript)
	if err != nil {
		return usage
	}
	defer file.Close()
	for _, line := range linesBackward(file, 0, info.Size()) {
		if s, ok := c.sample(e, line); ok {
			usage.Tokens = s.tokens
			usage.Window = cmp.Or(s.window, usage.Window)
			usage.Model = cmp.Or(s.model, usage.Model)
			break
		}
	}
	if usage.Counted > info.Size() {
		usage.Turns = 0
		usage.Counted = 0
		usage.LastTurn = ""
	}
	if maxTurns > 0 {
		c.countTurns(e, linesBackward(file, usage.Counted, info.Size()), &usage, maxTurns)
	}
	return usage
}

func (c *Client) countTurns(e *Event, lines iter.Seq2[int64, []byte], usage *Usage, maxTurns int) {
	seen := map[string]bool{usage.LastTurn: true}
	newest := true
	for end, line := range lines {
		s, ok := c.sample(e, line)
		if !ok || s.tokens == 0 {
			continue
		}
		if newest {
			usage.Counted = end
			usage.LastTurn = s.turn
			newest = false
		}
		if s.turn == "" || !seen[s.turn] {
			seen[s.turn] = true
			usage.Turns++
		}
		if usage.Turns >= maxTurns {
			return
		}
	}
}

// linesBackward yields the whole lines between two offsets, the last first, each with the offset of its end.
func linesBackward(file *os.File, start, end int64) iter.Seq2[int64, []byte] {
	return func(yield func(int64, []byte) bool) {
		floor := max(start, end-maxTail)
		for size, end := int64(firstTail), end; ; size *= 2 {
			from := max(floor, end-size)
			chunk := make([]byte, end-from)
			if _, err := file.ReadAt(chunk, from); err != nil {
				return
			}
			for {
				cut := bytes.LastIndexByte(chunk, '\n')
				if cut < 0 {
					break
				}
				if line := chunk[cut+1:]; len(line) > 0 && !yield(from+int64(len(chunk)), line) {
					return
				}
				chunk = chunk[:cut]
			}
			end = from + int64(len(chunk))
			if from == floor {
				if from == start && len(chunk) > 0 {
					yield(end, textfile.WithoutMark(chunk))
				}
				return
			}
		}
	}
}
