// Package mcpserver offers git gm's main commands as tools of the Model Context Protocol.
package mcpserver

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"runtime/debug"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gitgm/gates"
	"gitgm/gates/report"
	"gitgm/gitops"
)

const instructions = "git gm keeps agents that work in one repository from colliding. " +
	"Call status first, scan before you write a function, check before you commit, and checkpoint before you stop. " +
	"With a plan: plan, start, then finish. A result with ok: false is a refusal, and its next fields say what to do."

// Options say how to serve.
type Options struct {
	Version string
}

type server struct {
	*mcp.Server
	opts Options
	// home is the common directory of the repository that the server was started in, if any.
	home string
}

// Serve answers on stdin and stdout, until stdin or the context ends.
func Serve(ctx context.Context, opts Options) error {
	s := &server{opts: opts, Server: mcp.NewServer(
		&mcp.Implementation{Name: "git-gm", Title: "git gm", Version: opts.Version},
		&mcp.ServerOptions{Instructions: instructions, Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}}},
	)}
	if repo, err := gitops.Open(ctx, gitops.OpenOptions{}); err == nil {
		s.home = repo.CommonDir
		repo.Close()
	}
	s.addTools()
	if err := s.Run(ctx, patientStdio{}); ctx.Err() == nil {
		return err
	}
	return nil
}

// place is the input that every tool has.
type place struct {
	Dir string `json:"dir,omitempty" jsonschema:"the worktree to act in, such as one that start made; default: the server's own"`
}

func (p place) options() gates.Options {
	// The terminal, if there is one, is the client's: git must not ask for a password there.
	return gates.Options{Dir: p.Dir, Env: []string{"GIT_TERMINAL_PROMPT=0"}}
}

type input interface{ options() gates.Options }

// add offers a tool. Each call reads the repository anew, and answers with the JSON of the command.
func add[In input, Out any](s *server, tool *mcp.Tool, run func(context.Context, *gates.Project, In) (*Out, error)) {
	tool.InputSchema = schemaOf[In]()
	tool.OutputSchema = outputSchema[Out]()
	mcp.AddTool(s.Server, tool, func(ctx context.Context, _ *mcp.CallToolRequest, in In) (_ *mcp.CallToolResult, _ any, err error) {
		project, err := s.open(ctx, in.options())
		if err != nil {
			return nil, nil, err
		}
		defer project.Close()
		started := time.Now()
		log := project.Repo().Store.Logger("mcp")
		defer func() {
			if fault := recover(); fault != nil {
				log.Error("a tool panicked", "tool", tool.Name, "cause", fmt.Sprint(fault), "stack", string(debug.Stack()))
				err = fmt.Errorf("a fault in git gm: %v", fault)
			}
			log.Debug("called", "tool", tool.Name, "problem", err, "took", time.Since(started))
		}()
		out, err := run(ctx, project, in)
		if err != nil {
			return nil, nil, err
		}
		var object bytes.Buffer
		err = report.Object(&object, out)
		return nil, json.RawMessage(object.Bytes()), err
	})
}

// open keeps to the server's own repository, since that is what its user agreed to.
func (s *server) open(ctx context.Context, opts gates.Options) (*gates.Project, error) {
	project, err := gates.Open(ctx, opts)
	if err == nil && s.home != "" && project.Repo().CommonDir != s.home {
		project.Close()
		return nil, fmt.Errorf("%s is in another repository: name a worktree that status lists", opts.Dir)
	}
	return project, err
}

func schemaOf[T any]() *jsonschema.Schema {
	schema, err := jsonschema.For[T](&jsonschema.ForOptions{TypeSchemas: choices()})
	if err != nil {
		panic(fmt.Sprintf("%v has no schema: %v", reflect.TypeFor[T](), err))
	}
	plainLists(schema)
	return schema
}

func outputSchema[T any]() *jsonschema.Schema {
	schema := schemaOf[T]()
	schema.Properties["schema"] = &jsonschema.Schema{Type: "integer"}
	return schema
}

// plainLists takes null out of the type of lists. No result has one, and some models' APIs refuse a union of types.
func plainLists(schema *jsonschema.Schema) {
	if schema.Items != nil {
		schema.Type = "array"
		schema.Types = nil
		plainLists(schema.Items)
	}
	for _, property := range schema.Properties {
		plainLists(property)
	}
}
