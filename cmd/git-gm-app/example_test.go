//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"gitgm/gitops/gittest"
)

const exampleFile = "docs/examples/git-gm.yml"

type workflow struct {
	On map[string]struct {
		Types []string
		Paths yaml.Node
	}
	Permissions map[string]string
	Concurrency yaml.Node
	Jobs        map[string]struct {
		If, Concurrency yaml.Node
		Steps           []workflowStep
	}
}

type workflowStep struct {
	Uses, Run string
	With, Env map[string]string
}

// readSource reads a YAML file of this repository, and returns its text.
func readSource(t *testing.T, path string, into any) string {
	text, err := os.ReadFile(filepath.Join("..", "..", path))
	if err == nil {
		err = yaml.Unmarshal(text, into)
	}
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func readExample(t *testing.T) (example workflow) {
	readSource(t, exampleFile, &example)
	return example
}

func readActionSteps(t *testing.T) []workflowStep {
	var action struct {
		Runs struct{ Steps []workflowStep }
	}
	readSource(t, "action.yml", &action)
	return action.Runs.Steps
}

// The build is only planned, and the test's own binary stands for what the cache restores.
func TestTheActionsShellStepsRun(t *testing.T) {
	r := newRunner(t)
	r.Propose("one", "a", "1\n")
	job := r.StartJob(r.proposeFromFork("two", "a", "2\n"))
	source, sourceErr := filepath.Abs("../..")
	self, selfErr := os.Executable()
	temp := filepath.Join(t.TempDir(), "runner temp")
	err := errors.Join(sourceErr, selfErr,
		os.MkdirAll(temp+"/git-gm-bin", 0o700), os.Symlink(self, temp+"/git-gm-bin/git-gm-app"),
		os.WriteFile(temp+"/event.json", job.Delivery.Payload, 0o600), os.WriteFile(temp+"/go.work", []byte("go 1.26.0\n"), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	// A runner gives the token only to a step that asks for it.
	isToken := func(variable string) bool { return strings.HasPrefix(variable, "GITHUB_TOKEN=") }
	token := strings.TrimPrefix(job.Env[slices.IndexFunc(job.Env, isToken)], "GITHUB_TOKEN=")
	inputs := strings.NewReplacer("${{ inputs.token }}", token, "${{ inputs.rerun-others }}", "true")
	env := slices.DeleteFunc(slices.Concat(os.Environ(), job.Env, []string{
		asProgram + "=1", "GOFLAGS=-n", "GOWORK=" + temp + "/go.work", "GITHUB_SERVER_URL=" + r.github.URL, "GITHUB_ACTION_PATH=" + source, "RUNNER_TEMP=" + temp,
		"GITHUB_EVENT_PATH=" + temp + "/event.json", "GITHUB_OUTPUT=" + temp + "/output", "GITHUB_STEP_SUMMARY=" + temp + "/summary",
	}), isToken)

	var codes []int
	var out []byte
	for _, step := range readActionSteps(t) {
		if step.Run == "" {
			continue
		}
		shell := exec.Command("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step.Run)
		shell.Dir = t.TempDir()
		shell.Env = slices.Clone(env)
		for name, value := range step.Env {
			shell.Env = append(shell.Env, name+"="+inputs.Replace(value))
		}
		out, _ = shell.CombinedOutput() // the exit code tells
		codes = append(codes, shell.ProcessState.ExitCode())
	}
	if !slices.Equal(codes, []int{0, 0, 1}) || !strings.Contains(string(out), "title=overlap/conflict") {
		t.Errorf("the steps' exit codes are %v, and the last says:\n%s", codes, out)
	}
	if output, err := os.ReadFile(temp + "/output"); !regexp.MustCompile(`^digest=[0-9a-f]{40,}\n$`).Match(output) {
		t.Errorf("the steps' output is %q: %v", output, err)
	}
}

func TestTheExampleAlwaysReportsItsOneJob(t *testing.T) {
	t.Parallel()
	example := readExample(t)
	_, blocked := example.On["pull_request_target"]
	_, queued := example.On["merge_group"]
	// GitHub turns a public repository's scheduled workflow off after 60 idle days.
	_, scheduled := example.On["schedule"]
	if blocked || scheduled || !queued {
		t.Errorf("the events are %v", example.On)
	}
	pulls := example.On["pull_request"]
	for _, action := range []string{"opened", "reopened", "synchronize", "edited", "closed", "ready_for_review"} {
		if !slices.Contains(pulls.Types, action) {
			t.Errorf("it does not run on %s", action)
		}
	}
	job := example.Jobs["gates"]
	for name, node := range map[string]yaml.Node{"paths": pulls.Paths, "concurrency": example.Concurrency, "the job's concurrency": job.Concurrency, "if": job.If} {
		if !node.IsZero() {
			t.Errorf("%s can keep the job from its verdict", name)
		}
	}
	if len(example.Jobs) != 1 {
		t.Errorf("%d jobs", len(example.Jobs))
	}
}

// Before a commit is added here, look up its tag in the action's repository, and "using" in its action.yml.
var actionsOnNode24 = []string{
	"actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae", // v5.0.5
	"actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae",    // v5.0.5
	"actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1",      // v7.0.1
	"actions/setup-go@b7ad1dad31e06c5925ef5d2fc7ad053ef454303e",      // v7.0.0
}

func TestEveryActionIsPinnedToACommitOnNode24(t *testing.T) {
	t.Parallel()
	var used []string
	for _, step := range append(readActionSteps(t), readExample(t).Jobs["gates"].Steps...) {
		if step.Uses != "" && step.Uses != "./git-gm" {
			used = append(used, step.Uses)
		}
	}
	slices.Sort(used)
	if !slices.Equal(used, actionsOnNode24) {
		t.Errorf("the actions are %q", used)
	}
}

// The example is linted unchanged, beside what its first step checks out, so that actionlint holds it to action.yml's inputs.
func TestTheExampleWorkflowIsValid(t *testing.T) {
	t.Parallel()
	actionlint := gittest.Need(t, "actionlint")
	repo := gittest.New(t)
	repo.Write(".github/workflows/git-gm.yml", readSource(t, exampleFile, &yaml.Node{}))
	repo.Write(readExample(t).Jobs["gates"].Steps[0].With["path"]+"/action.yml", readSource(t, "action.yml", &yaml.Node{}))
	lint := exec.Command(actionlint)
	lint.Dir = repo.Dir
	if out, err := lint.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
