package gate

import (
	"fmt"
	"strings"
)

// A large window is used to a smaller share, since a model grows less reliable well before it is full.
const (
	smallWindow, smallPercent = 200_000, 75
	largeWindow, largePercent = 1_000_000, 55
	turnPercent               = 80
)

// Budget says whether a checkpoint is due.
type Budget struct {
	Due bool `json:"due"`
	// Reason is "tokens" or "turns", when one is due.
	Reason string `json:"reason"`
	// A limit is 0 when the window or the agent's turn limit is unknown.
	TokenLimit int `json:"token_limit"`
	TurnLimit  int `json:"turn_limit"`
}

// Budget works out the limits for this usage, and whether it has reached one.
func (u Usage) Budget() Budget {
	const span = largeWindow - smallWindow
	along := min(max(u.Window-smallWindow, 0), span)
	b := Budget{
		TokenLimit: share(u.Window, smallPercent*span-(smallPercent-largePercent)*along, 100*span),
		TurnLimit:  share(u.MaxTurns, turnPercent, 100),
	}
	if b.TokenLimit > 0 && u.Tokens >= b.TokenLimit {
		b.Due = true
		b.Reason = "tokens"
	} else if b.TurnLimit > 0 && u.Turns >= b.TurnLimit {
		b.Due = true
		b.Reason = "turns"
	}
	return b
}

// share is n × part / whole, rounded up, for any n.
func share(n, part, whole int) int {
	return n/whole*part + int((int64(n%whole)*int64(part)+int64(whole)-1)/int64(whole))
}

// DescribeBudget sets usage against its budget, in words.
func (u Usage) DescribeBudget() string {
	b := u.Budget()
	var parts []string
	if b.TokenLimit > 0 && b.Reason != "turns" {
		parts = append(parts, fmt.Sprintf("%d of %d tokens are used, and the budget is %d", u.Tokens, u.Window, b.TokenLimit))
	}
	if b.TurnLimit > 0 && b.Reason != "tokens" {
		parts = append(parts, fmt.Sprintf("%d of %d turns are used, and the budget is %d", u.Turns, u.MaxTurns, b.TurnLimit))
	}
	return strings.Join(parts, "; ")
}
