package mcpserver

import (
	"context"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// grace is how long the calls in hand may take once the input has ended.
const grace = 30 * time.Second

// patientStdio is the SDK's transport, except that the end of the input waits for the calls in hand.
// Otherwise a client that quits right after asking for a checkpoint would cancel it.
type patientStdio struct{}

func (patientStdio) Connect(ctx context.Context) (mcp.Connection, error) {
	conn, err := (&mcp.StdioTransport{}).Connect(ctx)
	return &patientConn{Connection: conn}, err
}

type patientConn struct {
	mcp.Connection
	unanswered sync.Map // jsonrpc.ID to a channel that its answer closes
}

func (c *patientConn) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := c.Connection.Read(ctx)
	// A subscription is never answered.
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() && request.Method != "subscriptions/listen" {
		c.unanswered.LoadOrStore(request.ID, make(chan struct{}))
	}
	if err != nil {
		ctx, cancel := context.WithTimeout(ctx, grace)
		defer cancel()
		for _, answered := range c.unanswered.Range {
			select {
			case <-answered.(chan struct{}):
			case <-ctx.Done():
			}
		}
	}
	return message, err
}

func (c *patientConn) Write(ctx context.Context, message jsonrpc.Message) error {
	err := c.Connection.Write(ctx, message)
	if response, ok := message.(*jsonrpc.Response); ok {
		if answered, ok := c.unanswered.LoadAndDelete(response.ID); ok {
			close(answered.(chan struct{}))
		}
	}
	return err
}
