package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gitgm/gitops/gittest"
)

// planShape writes a plan with so many items.
type planShape func(items int) string

// statedWaves has waves of three, in which each item waits for the whole wave before.
func statedWaves(items int) string {
	var list []object
	for i := range items {
		item := object{"id": fmt.Sprint("t", i), "subject": fmt.Sprint("Do task ", i), "wave": 1 + i/3, "files": []string{fmt.Sprint("src/", i, ".go")}}
		if first := i/3*3 - 3; first >= 0 {
			item["blockedBy"] = []string{fmt.Sprint("t", first), fmt.Sprint("t", first+1), fmt.Sprint("t", first+2)}
		}
		list = append(list, item)
	}
	return asJSON(list)
}

// tenPhases is a checklist in which each heading waits for the one before.
func tenPhases(items int) string {
	var text strings.Builder
	size := items / 10
	for i := range items {
		if i%size == 0 {
			fmt.Fprintf(&text, "\n## Phase %d\n\n", 1+i/size)
		}
		if i%size == 0 && i > 0 {
			fmt.Fprintf(&text, "Depends on Phase %d\n\n", i/size)
		}
		fmt.Fprintf(&text, "- [ ] Do task %d in src/%[1]d.go\n", i)
	}
	return text.String()
}

// twoSharedFiles states no wave. Every item changes one of two files.
func twoSharedFiles(items int) string {
	var list []object
	for i := range items {
		list = append(list, object{"id": fmt.Sprint("t", i), "subject": fmt.Sprint("Do task ", i), "files": []string{fmt.Sprint("src/", i%2, ".go")}})
	}
	return asJSON(list)
}

// tenfold measures something in a lane with a plan of 5,000 items, beside the same with 500.
func (shape planShape) tenfold(b *testing.B, measure func(lane gittest.Repo, plan string) float64) cost {
	with := func(items int) func() float64 {
		plan := shape(items)
		repo := gittest.New(b)
		repo.Write(".prd", plan)
		repo.Commit("Plan")
		lane := repo.AddWorktree("lane")
		return func() float64 { return measure(lane, plan) }
	}
	return cpuBeside(with(500), with(5000))
}

// commitOfPlan stages another edit to the plan each time, so that no reading of it is remembered.
func (shape planShape) commitOfPlan(b *testing.B) cost {
	return shape.tenfold(b, func(lane gittest.Repo, plan string) float64 {
		lane.Write(".prd", strings.Replace(plan, "task 7", fmt.Sprint("job ", time.Now().UnixNano()), 1))
		lane.Git("add", "-A")
		return gmJob(lane, "check", "--staged").cpu(b)
	})
}

func (shape planShape) running(args ...string) func(*testing.B) cost {
	return func(b *testing.B) cost {
		return shape.tenfold(b, func(lane gittest.Repo, _ string) float64 { return gmJob(lane, args...).cpu(b) })
	}
}

// madeUpFunction has five statements, picked by a seed.
func madeUpFunction(number int, seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	nouns := strings.Fields("Order User Token Page Route Queue Batch Score Label Header Frame Shard Lease Quota Ticket Metric")
	statements := []string{
		"\tif total > %[1]d {\n\t\ttotal = trim%[2]s(total, %[3]q)\n\t}\n",
		"\tfor _, item := range items {\n\t\ttotal += item.%[2]s * item.%[3]s / %[1]d\n\t}\n",
		"\ttotal = merge%[2]s(items, %[1]d) - count%[3]s(total)\n",
		"\tfor total < %[1]d {\n\t\ttotal += len(\"%[2]s %[3]s\")\n\t}\n",
	}
	noun := func() string { return nouns[random.IntN(len(nouns))] }
	text := fmt.Sprintf("\nfunc sum%s%d(items []Item) int {\n\ttotal := %[2]d\n", noun(), number)
	for range 5 {
		text += fmt.Sprintf(statements[random.IntN(len(statements))], random.IntN(900), noun(), noun())
	}
	return text + "\treturn total\n}\n"
}

// secondStatus sets a status of a lane that adds 1,000 functions beside the first, which has no cache.
func secondStatus(b *testing.B) cost {
	repo := gittest.New(b)
	repo.Commit("Start")
	lane := repo.AddWorktree("lane")
	for file := range 10 {
		text := "package p\n"
		for i := file * 100; i < (file+1)*100; i++ {
			text += madeUpFunction(i, uint64(i))
		}
		lane.Write(fmt.Sprint("file", file, ".go"), text)
	}
	status := gmJob(lane, "status")
	var firsts, seconds []float64
	for range 3 {
		must(b, os.RemoveAll(filepath.Join(repo.Dir, ".git", "gm", "cache")))
		firsts = append(firsts, status.cpu(b))
		seconds = append(seconds, status.cpu(b))
	}
	return cost{ms: median(seconds), floorMS: median(firsts)}
}
