package mcpserver

import (
	"cmp"
	"context"
	"errors"
	"reflect"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gitgm/cmd/git-gm/internal/agent/authors"
	"gitgm/cmd/git-gm/internal/land"
	"gitgm/cmd/git-gm/internal/workflow"
	"gitgm/gates"
	"gitgm/gates/ledger"
	"gitgm/gates/ledgersync"
	"gitgm/gates/memory"
	"gitgm/gates/planning"
	"gitgm/gates/search"
	"gitgm/gates/secret"
	"gitgm/gates/status"
	"gitgm/gates/step"
)

func (s *server) addTools() {
	reads := &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, DestructiveHint: new(false), OpenWorldHint: new(false)}
	records := &mcp.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)}
	recordsOnce := &mcp.ToolAnnotations{IdempotentHint: true, DestructiveHint: new(false), OpenWorldHint: new(false)}
	publishes := &mcp.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(true)}
	runsAnything := &mcp.ToolAnnotations{DestructiveHint: new(true), OpenWorldHint: new(true)}

	add(s, &mcp.Tool{Name: "status", Title: "Show all lanes", Annotations: reads,
		Description: "List every lane (worktree or unmerged branch) with its files, what overlaps, and the plan's progress."}, readStatus)
	add(s, &mcp.Tool{Name: "scan", Title: "Search for existing code", Annotations: records,
		Description: "Before writing a function, search all lanes for one that does the job. Give words, or like. The search is recorded."}, scan)
	add(s, &mcp.Tool{Name: "check", Title: "Run the gates", Annotations: reads,
		Description: "Judge this lane's changes for conflicts with other lanes, duplicates and scope. ok is false when a finding is an error."}, check)
	add(s, &mcp.Tool{Name: "try", Title: "Test the lanes together", Annotations: runsAnything,
		Description: "Merge what the lanes hold now, uncommitted work included, onto the base in a private checkout, and run the project's test. Names the lanes that fail together."}, try)
	add(s, &mcp.Tool{Name: "plan", Title: "Read the plan", Annotations: reads,
		Description: "Read the plan: all items, those that can start now, the waves of what is left, or its faults."}, plan)
	add(s, &mcp.Tool{Name: "start", Title: "Claim an item", Annotations: publishes,
		Description: "Claim a plan item for this lane or a new worktree. Refuses one that is blocked, claimed or not independent of work in progress. May sync with the remote."}, start)
	add(s, &mcp.Tool{Name: "finish", Title: "Verify and complete an item", Annotations: runsAnything,
		Description: "Complete an item once its work is committed and pushed. Runs every gate, and the item's verify command from the plan, in a shell."}, finish)
	add(s, &mcp.Tool{Name: "checkpoint", Title: "Commit and push now", Annotations: publishes,
		Description: "Commit and push this lane's work whatever the gates say, and record where to resume. Runs git's hooks, never forces, and leaves out likely secrets."}, checkpoint)
	add(s, &mcp.Tool{Name: "remember", Title: "Keep a memory", Annotations: recordsOnce,
		Description: "Keep a decision, convention, gotcha or reference for everyone on the project. Refuses a likely secret."}, remember)
	add(s, &mcp.Tool{Name: "recall", Title: "Find memories", Annotations: reads,
		Description: "Find the project's memories, best first. With no words, list them."}, recall)
}

// The inputs that take one of a few values.
type (
	planView   string
	memoryKind string
)

func choices() map[reflect.Type]*jsonschema.Schema {
	oneOf := func(values ...string) *jsonschema.Schema {
		schema := &jsonschema.Schema{Type: "string"}
		for _, value := range values {
			schema.Enum = append(schema.Enum, value)
		}
		return schema
	}
	return map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[step.Step]():  {Type: "string"},
		reflect.TypeFor[planView]():   oneOf("list", "next", "waves", "check"),
		reflect.TypeFor[memoryKind](): oneOf(memory.Kinds()...),
	}
}

func readStatus(_ context.Context, project *gates.Project, _ place) (*status.Report, error) {
	ledgersync.Fetch(project, ledgersync.ToShow) // plan and start tell of a failure
	return status.Read(project)
}

type scanInput struct {
	Words   string `json:"words,omitempty" jsonschema:"the job in two words or more, such as: parse duration"`
	For     string `json:"for,omitempty" jsonschema:"a label, so that several queries for one concern count together"`
	Like    string `json:"like,omitempty" jsonschema:"the path of a draft, to rank the functions nearest to its own"`
	Content string `json:"content,omitempty" jsonschema:"the text of that draft, if it is not on disk"`
	place
}

func scan(_ context.Context, project *gates.Project, in scanInput) (*search.Result, error) {
	if (in.Words == "") == (in.Like == "") || in.Content != "" && in.Like == "" {
		return nil, errors.New("give either words, or like with or without content")
	}
	opts := search.Options{Words: in.Words, For: in.For, Like: in.Like}
	if in.Content != "" {
		opts.Content = []byte(in.Content)
	}
	return search.Run(project, opts)
}

type checkInput struct {
	Staged bool     `json:"staged,omitempty" jsonschema:"judge only what is about to be committed"`
	Range  string   `json:"range,omitempty" jsonschema:"A..B, to judge what B adds"`
	Gates  []string `json:"gates,omitempty" jsonschema:"run only these, such as overlap or duplicate; completion asks whether all work is saved"`
	place
}

func check(_ context.Context, project *gates.Project, in checkInput) (*gates.Result, error) {
	if in.Staged && in.Range != "" {
		return nil, errors.New("choose one of staged and range")
	}
	return project.Check(gates.CheckOptions{Staged: in.Staged, Range: in.Range, Gates: in.Gates, Stage: workflow.StageOf(in.Gates)})
}

// tryInput names no command: an agent may run the base's test, and no other.
type tryInput struct {
	Lanes []string `json:"lanes,omitempty" jsonschema:"default: all that are at work"`
	place
}

func try(ctx context.Context, project *gates.Project, in tryInput) (*land.Tried, error) {
	return land.Try(ctx, project, land.TryOptions{Lanes: in.Lanes})
}

type planInput struct {
	View planView `json:"view,omitempty" jsonschema:"default: list"`
	place
}

// planOutput has the keys of the view that was asked for. The others are empty.
type planOutput struct {
	OK    bool            `json:"ok" jsonschema:"false when a finding is an error"`
	Items []planning.Item `json:"items"`
	planning.Schedule
	Waived  []gates.Waived `json:"waived"`
	Notices []string       `json:"notices"`
}

func plan(_ context.Context, project *gates.Project, in planInput) (*planOutput, error) {
	notices := ledgersync.Fetch(project, ledgersync.ToShow)
	out, err := viewOfPlan(project, in.View)
	if err == nil {
		out.Notices = notices
		out.OK = gates.NewResult(out.Findings).OK
	}
	return out, err
}

func viewOfPlan(project *gates.Project, view planView) (*planOutput, error) {
	if view == "check" {
		result, err := planning.Check(project)
		if err != nil {
			return nil, err
		}
		return &planOutput{Schedule: planning.Schedule{Findings: result.Findings}, Waived: result.Waived}, nil
	}
	written, err := project.NeededPlan()
	if err != nil {
		return nil, err
	}
	items := written.Items
	switch view {
	case "next":
		items = written.Next(project.Config().WaveOptions())
	case "waves":
		waves, err := planning.Waves(project, false)
		if err != nil {
			return nil, err
		}
		return &planOutput{Schedule: *waves}, nil
	}
	described := planning.Describe(project, written, items)
	return &planOutput{Items: described.Items, Schedule: planning.Schedule{Findings: described.Findings}}, nil
}

type startInput struct {
	Item              string `json:"item" jsonschema:"the item's id"`
	Worktree          bool   `json:"worktree,omitempty" jsonschema:"make a worktree and a branch for it; pass the result's worktree as dir from then on"`
	AssumeIndependent bool   `json:"assume_independent,omitempty" jsonschema:"let items that name no files run beside others"`
	KeepConflict      bool   `json:"keep_conflict,omitempty" jsonschema:"with worktree, start even if the work that it builds on does not merge, and leave the conflict to resolve"`
	place
}

func start(ctx context.Context, _ *gates.Project, in startInput) (*workflow.Started, error) {
	return workflow.Start(ctx, in.options(), workflow.StartOptions{Item: in.Item, Worktree: in.Worktree, AssumeIndependent: in.AssumeIndependent, KeepConflict: in.KeepConflict})
}

type finishInput struct {
	Item     string `json:"item,omitempty" jsonschema:"default: the item that this lane has started"`
	NoChange string `json:"no_change,omitempty" jsonschema:"why the item needed no commit"`
	place
}

type finishOutput struct {
	workflow.Finished
	Output string `json:"output" jsonschema:"the end of what the verify command printed"`
}

func finish(ctx context.Context, project *gates.Project, in finishInput) (*finishOutput, error) {
	var output tail
	done, err := workflow.Finish(ctx, project, workflow.FinishOptions{Item: in.Item, NoChange: strings.TrimSpace(in.NoChange), Output: &output})
	if err != nil {
		return nil, err
	}
	return &finishOutput{*done, secret.Redact(strings.ToValidUTF8(string(output), ""))}, nil
}

// tail keeps as much of the end of an output as an agent's context can spare.
type tail []byte

func (t *tail) Write(more []byte) (int, error) {
	const most = 8 << 10
	*t = append(*t, more...)
	*t = (*t)[max(0, len(*t)-most):]
	return len(more), nil
}

type checkpointInput struct {
	Message   string   `json:"message,omitempty" jsonschema:"the commit's message"`
	Paths     []string `json:"paths,omitempty" jsonschema:"files, folders or globs; default: all work"`
	NoPush    bool     `json:"no_push,omitempty" jsonschema:"only commit"`
	Done      []string `json:"done,omitempty" jsonschema:"what is done"`
	Task      string   `json:"task,omitempty" jsonschema:"the task in hand"`
	Next      string   `json:"next,omitempty" jsonschema:"the next action"`
	Decisions []string `json:"decisions,omitempty" jsonschema:"what was decided"`
	place
}

type checkpointOutput struct {
	OK bool `json:"ok"`
	workflow.Saved
}

func checkpoint(ctx context.Context, project *gates.Project, in checkpointInput) (*checkpointOutput, error) {
	saved, err := workflow.Checkpoint(ctx, project, workflow.CheckpointOptions{
		Paths: in.Paths, Message: in.Message, NoPush: in.NoPush, FindOthers: authors.OthersFiles,
		Resume: ledger.Resume{Done: in.Done, Task: in.Task, Next: in.Next, Decisions: in.Decisions},
	})
	if err != nil {
		return nil, err
	}
	return &checkpointOutput{!saved.Refused, *saved}, nil
}

type rememberInput struct {
	Text string     `json:"text" jsonschema:"one fact, in a sentence or two"`
	Kind memoryKind `json:"kind,omitempty" jsonschema:"default: from the text"`
	place
}

func remember(_ context.Context, project *gates.Project, in rememberInput) (*workflow.Memories, error) {
	kept, err := workflow.Remember(project, in.Text, string(in.Kind))
	return &workflow.Memories{Memories: []memory.Memory{kept}}, err
}

type recallInput struct {
	Words string     `json:"words,omitempty" jsonschema:"what to look for"`
	Kind  memoryKind `json:"kind,omitempty" jsonschema:"only this kind"`
	Limit uint16     `json:"limit,omitempty" jsonschema:"default: 20"`
	place
}

func recall(_ context.Context, project *gates.Project, in recallInput) (*workflow.Memories, error) {
	return workflow.Recall(project, in.Words, string(in.Kind), int(cmp.Or(in.Limit, 20)))
}
