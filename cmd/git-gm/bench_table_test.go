package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var benchPage = flag.String("bench-page", "", "the page whose tables BenchmarkSpeed, BenchmarkScale and BenchmarkGrowth rewrite")

// BenchmarkSpeed sets git gm beside its floors and jscpd. One row: -bench Speed/x1$/status
func BenchmarkSpeed(b *testing.B) {
	costs := map[int]map[string]cost{}
	for _, copies := range []int{1, 10} {
		costs[copies] = map[string]cost{}
		b.Run(fmt.Sprint("x", copies), func(b *testing.B) {
			busyGoTree(b, copies)
			for _, row := range speedRows {
				b.Run(row.name, func(b *testing.B) { costs[copies][row.name] = row.measure(b, busyGoTree(b, copies)) })
			}
		})
	}
	table := [][]string{{"Work", "Beside", "Target", "Go's `src`", "Ten times that", "Time grows", "Memory grows"}}
	for _, row := range speedRows {
		small := costs[1][row.name]
		large := costs[10][row.name]
		table = append(table, append([]string{row.work, row.floor, fmt.Sprintf("%.2g ×", row.target), small.String(), large.String()}, growth(small, large)...))
	}
	writeTable(b, "speed", table)
}

// BenchmarkGrowth measures warm commands before and after a tenfold growth.
func BenchmarkGrowth(b *testing.B) {
	table := [][]string{{"What grows", "Command", "Before", "After", "Time grows", "Memory grows"}}
	for _, row := range growthRows {
		b.Run(row.name, func(b *testing.B) {
			few := row.build(b, row.from)
			many := row.build(b, 10*row.from)
			for _, args := range row.commands {
				small := warmCost(b, gmJob(few, args...))
				large := warmCost(b, gmJob(many, args...))
				what := fmt.Sprintf("%d %s to %d", row.from, row.name, 10*row.from)
				table = append(table, append([]string{what, "`" + strings.Join(args, " ") + "`", small.String(), large.String()}, growth(small, large)...))
				b.Log(table[len(table)-1])
			}
			// With no loop, the benchmark would be run a second time, and add its rows again.
			for b.Loop() {
				b.ReportMetric(0, "ns/op")
			}
		})
	}
	writeTable(b, "growth", table)
}

func (c cost) String() string {
	if c.floorMS == 0 {
		return spellCost(c.ms, c.mb)
	}
	ratio := fmt.Sprintf("%.2f", c.ms/c.floorMS)
	if c.ms/c.floorMS < 0.1 {
		ratio = fmt.Sprintf("%.2g", c.ms/c.floorMS)
	}
	return fmt.Sprintf("**%s ×**: %s, against %s", ratio, spellCost(c.ms, c.mb), spellCost(c.floorMS, c.floorMB))
}

func spellCost(ms, mb float64) string {
	if mb == 0 {
		return spellTime(ms)
	}
	return fmt.Sprintf("%s, %.0f MB", spellTime(ms), mb)
}

func spellTime(ms float64) string {
	switch {
	case ms < 10:
		return fmt.Sprintf("%.1f ms", ms)
	case ms < 1000:
		return fmt.Sprintf("%.0f ms", ms)
	}
	return fmt.Sprintf("%.1f s", ms/1000)
}

func growth(small, large cost) []string {
	return []string{fmt.Sprintf("%.1f ×", large.ms/small.ms), fmt.Sprintf("%.1f ×", large.mb/small.mb)}
}

// writeTable replaces what stands between two comments with the table's name.
func writeTable(b *testing.B, name string, rows [][]string) {
	if *benchPage == "" || b.Failed() {
		return
	}
	page, err := os.ReadFile(*benchPage)
	must(b, err)
	mark := fmt.Sprintf("<!-- table of %s -->\n", name)
	parts := strings.Split(string(page), mark)
	if len(parts) != 3 {
		b.Fatalf("%s must have this line twice: %s", *benchPage, mark)
	}
	parts[1] = "\n"
	for i, row := range rows {
		parts[1] += "| " + strings.Join(row, " | ") + " |\n"
		if i == 0 {
			parts[1] += strings.Repeat("|---", len(row)) + "|\n"
		}
	}
	parts[1] += "\n"
	must(b, os.WriteFile(*benchPage, []byte(strings.Join(parts, mark)), 0o666))
}
