package plansource

import (
	"context"
	"sync/atomic"
)

// Want says how much a command cares for a plan of another tool that nobody has named.
type Want int

// The wants.
const (
	// Quiet does not look for one, so that a repository which merely holds one gets no finding and no slower commit.
	Quiet Want = iota
	// IfClear takes one that can be chosen and read, and else goes without.
	IfClear
	// Needed fails where none can be chosen or read.
	Needed
	// OwnOnly takes none, named or not.
	OwnOnly
)

// Request is what a command says about the plan. It holds for every project that the command opens.
type Request struct {
	Want Want
	// Typed is what the user gave for --plan, or "".
	Typed string

	// settled keeps a command that needs or names a plan to that one, in whichever worktree it goes on.
	settled atomic.Pointer[choice]
}

// Path is what was typed, as it holds from any folder of any worktree.
func (r *Request) Path() string {
	if settled := r.settled.Load(); settled != nil && settled.name.File != "" {
		return settled.name.String()
	}
	return r.Typed
}

type requestKey struct{}

// WithRequest returns a context in which projects choose their plan as the request says.
func WithRequest(ctx context.Context, request *Request) context.Context {
	return context.WithValue(ctx, requestKey{}, request)
}

func requestIn(ctx context.Context) *Request {
	if request, given := ctx.Value(requestKey{}).(*Request); given {
		return request
	}
	return &Request{}
}
