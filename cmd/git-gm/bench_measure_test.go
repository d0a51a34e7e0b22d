package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"gitgm/gitops/gittest"
)

// cost is what some work took, and what the work beside it did. What was not measured is 0.
type cost struct{ ms, mb, floorMS, floorMB float64 }

func milliseconds(run func()) float64 {
	start := time.Now()
	run()
	return float64(time.Since(start).Microseconds()) / 1000
}

// besideFloor times work and its floor in turns, so that a busy machine slows both, and reports their medians.
func besideFloor(b *testing.B, floor, work func()) cost {
	floor()
	work()
	var floors, works []float64
	for b.Loop() {
		floors = append(floors, milliseconds(floor))
		works = append(works, milliseconds(work))
	}
	return cost{ms: median(works), floorMS: median(floors)}.reported(b)
}

func median(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }

func (c cost) reported(b *testing.B) cost {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(c.ms, "ms")
	if c.floorMS > 0 {
		b.ReportMetric(c.floorMS, "floor-ms")
		b.ReportMetric(c.ms/c.floorMS, "x-floor")
	}
	return c
}

// job is a command to measure. Exit code 1 is no failure.
type job struct {
	dir   string
	args  []string
	stdin string
}

func gmJob(repo gittest.Repo, args ...string) job {
	return job{dir: repo.Dir, args: append([]string{"git-gm"}, args...)}
}

func (j job) run(b *testing.B) { j.cpu(b) }

// cpu runs the job, and returns the milliseconds of CPU time that it and its children took.
func (j job) cpu(b *testing.B) float64 {
	var stderr strings.Builder
	cmd := exec.Command(j.args[0], j.args[1:]...)
	cmd.Dir = j.dir
	cmd.Env = append(os.Environ(), gittest.Env()...)
	cmd.Stdin = strings.NewReader(j.stdin)
	cmd.Stderr = &stderr
	err := cmd.Run()
	if exit := (*exec.ExitError)(nil); err != nil && (!errors.As(err, &exit) || exit.ExitCode() != 1) {
		b.Fatalf("%v: %v\n%s", j.args, err, &stderr)
	}
	return float64((cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Microseconds()) / 1000
}

// once runs the job under GNU time, for the peak memory of its largest process. A child of this process would be charged with ours.
func (j job) once(b *testing.B) (ms, mb float64) {
	file := filepath.Join(b.TempDir(), "peak")
	j.args = append([]string{"time", "--quiet", "--format=%M", "--output=" + file}, j.args...)
	ms = milliseconds(func() { j.run(b) })
	text, err := os.ReadFile(file)
	must(b, err)
	kb, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	must(b, err)
	return ms, kb / 1024
}

// beside measures a job that may be run again and again.
func (j job) beside(b *testing.B, floor func()) cost {
	c := besideFloor(b, floor, func() { j.run(b) })
	_, c.mb = j.once(b)
	return c
}

// afterEach is beside for a job that needs a step before each run, which is not timed.
func (j job) afterEach(b *testing.B, prepare, floor func()) cost {
	prepare()
	j.run(b)
	var floors, works []float64
	for b.Loop() {
		prepare()
		floors = append(floors, milliseconds(floor))
		works = append(works, milliseconds(func() { j.run(b) }))
	}
	c := cost{ms: median(works), floorMS: median(floors)}
	_, c.mb = j.once(b)
	return c.reported(b)
}
