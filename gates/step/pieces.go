package step

// Piece is a part of a step as it is shown: prose, or one line for a shell.
type Piece struct {
	Text      string `json:"text"`
	IsCommand bool   `json:"is_command,omitempty"`
}

// Pieces parts a step's prose from its commands, for a reader who copies those. Chained commands are one piece.
func (s Step) Pieces() []Piece {
	var pieces []Piece
	for _, p := range s.parts {
		text := Step{[]part{p}}.String()
		last := len(pieces) - 1
		isMoreProse := p.command == nil && last >= 0 && !pieces[last].IsCommand
		if isMoreProse || p.chained && last >= 0 {
			pieces[last].Text += text
			continue
		}
		pieces = append(pieces, Piece{Text: text, IsCommand: p.command != nil})
	}
	return pieces
}
