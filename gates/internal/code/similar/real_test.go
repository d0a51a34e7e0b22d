package similar

import (
	"encoding/csv"
	"hash/crc32"
	"os"
	"path/filepath"
	"strconv"
	"testing"
)

// The kinds of trial that come from public projects.
const (
	removed    = "removed as a duplicate"
	trueAlarm  = "worth telling"
	falseAlarm = "not worth telling"
)

func (t *trial) isReal() bool {
	return t.kind == removed || t.kind == trueAlarm || t.kind == falseAlarm
}

// realTrials holds the functions of testdata/real against their own projects. It leaves unseen.tsv alone, which scores the result.
func realTrials(t testing.TB) []*trial {
	if *clonesFlag == "" {
		t.Skip("needs -clones; see docs/accuracy.md")
	}
	var trials []*trial
	add := func(r row, query Function, s *snapshot, c *labelled) {
		next := newTrial(query, &s.corpus, c)
		next.fold = int(crc32.ChecksumIEEE([]byte(r["repo"])) % folds)
		trials = append(trials, next)
	}
	eachRow(t, "removed.tsv", "^", func(r row, s *snapshot) {
		c := &labelled{ID: r["commit"], Kind: removed}
		c.Target.Path = r["twin_path"]
		c.Target.Symbol = r["twin_symbol"]
		add(r, r.function(t, s, "path", "first_line", "last_line"), s, c)
	})
	eachRow(t, "alarms.tsv", "", func(r row, s *snapshot) {
		c := &labelled{ID: r["path"], Kind: falseAlarm, judged: r.function(t, s, "twin_path", "twin_line", "twin_line").Profile}
		if r["label"] == "true" {
			c.Kind = trueAlarm
		}
		add(r, r.function(t, s, "path", "line", "line"), s, c)
	})
	return trials
}

// row has a table's cells by the names of their columns.
type row map[string]string

// eachRow visits a table's rows, each with the code at its commit plus a suffix, such as "^".
func eachRow(t testing.TB, table, suffix string, visit func(row, *snapshot)) {
	file, err := os.Open(filepath.Join("testdata", "real", table))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	reader := csv.NewReader(file)
	reader.Comma = '\t'
	lines, err := reader.ReadAll()
	if err != nil {
		t.Fatal(table, err)
	}
	var last row
	var p *project
	var s *snapshot
	for _, cells := range lines[1:] {
		r := row{}
		for i, column := range lines[0] {
			r[column] = cells[i]
		}
		if r["repo"] != last["repo"] {
			p = openProject(t, r["repo"])
		}
		if r["commit"] != last["commit"] {
			s = p.snapshot(r["commit"] + suffix)
		}
		visit(r, s)
		last = r
	}
}

// function finds what the named columns point at.
func (r row) function(t testing.TB, s *snapshot, path, first, last string) Function {
	from, errFrom := strconv.Atoi(r[first])
	to, errTo := strconv.Atoi(r[last])
	f, found := s.at(r[path], from, to)
	if !found {
		t.Fatal("no function at", r, errFrom, errTo)
	}
	return f
}
