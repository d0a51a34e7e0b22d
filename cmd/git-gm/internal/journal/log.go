package journal

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"os"
	"path/filepath"
	"time"
)

// The log is two files of JSON lines. When the newer is full it replaces the older.
const (
	maxLogFile  = 512 << 10
	maxLogValue = 4 << 10
)

// Logger returns the log of a subsystem, such as "hooks". It never fails, and reads
// its level at each use, so SetLevel reaches programs that are running.
func (j Journal) Logger(subsystem string) *slog.Logger {
	options := &slog.HandlerOptions{Level: liveLevel{j, subsystem}, ReplaceAttr: func(_ []string, attr slog.Attr) slog.Attr {
		if attr.Value.Kind() == slog.KindDuration {
			return slog.Float64(attr.Key+"_ms", float64(attr.Value.Duration().Microseconds())/1000)
		}
		if text := attr.Value.String(); len(text) > maxLogValue {
			return slog.String(attr.Key, text[:maxLogValue])
		}
		return attr
	}}
	return slog.New(slog.NewJSONHandler(logWriter{j}, options)).With("subsystem", subsystem)
}

type liveLevel struct {
	journal   Journal
	subsystem string
}

func (l liveLevel) Level() slog.Level { return l.journal.Level(l.subsystem) }

// Level returns the least level that a subsystem logs: its own, else that of all, else info.
func (j Journal) Level(subsystem string) slog.Level {
	levels := Load[map[string]slog.Level](j, "log-level")
	if level, ok := levels[subsystem]; ok {
		return level
	}
	return levels[""]
}

// SetLevel sets one subsystem's level, or with "" that of all.
func (j Journal) SetLevel(subsystem string, level slog.Level) error {
	return Update(j, "log-level", func(levels *map[string]slog.Level) {
		if subsystem == "" || *levels == nil {
			*levels = map[string]slog.Level{}
		}
		(*levels)[subsystem] = level
	})
}

func (j Journal) logFiles() (older, newer string) {
	return filepath.Join(j.dir, "log.1.jsonl"), filepath.Join(j.dir, "log.jsonl")
}

type logWriter struct{ journal Journal }

func (w logWriter) Write(line []byte) (int, error) {
	older, newer := w.journal.logFiles()
	return len(line), w.journal.locked("log", func() error {
		if info, err := os.Stat(newer); err == nil && info.Size()+int64(len(line)) > maxLogFile {
			if err := os.Rename(newer, older); err != nil {
				return err
			}
		}
		file, err := os.OpenFile(newer, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = file.Write(line)
		return err
	})
}

// Entry is one line of the log.
type Entry struct {
	Time      time.Time  `json:"time"`
	Level     slog.Level `json:"level"`
	Subsystem string     `json:"subsystem"`
	Message   string     `json:"msg"`
	// Attrs holds the line's other keys.
	Attrs map[string]json.RawMessage `json:"attrs"`
}

// Entries returns a subsystem's lines at or above a level, oldest first. The subsystem "" is all of them.
func (j Journal) Entries(subsystem string, least slog.Level) []Entry {
	var entries []Entry
	older, newer := j.logFiles()
	for _, file := range []string{older, newer} {
		content, _ := os.ReadFile(file) // missing until it is first written
		for line := range bytes.Lines(content) {
			entry, ok := parseEntry(line)
			isAskedFor := subsystem == "" || entry.Subsystem == subsystem
			if ok && isAskedFor && entry.Level >= least {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

func parseEntry(line []byte) (entry Entry, ok bool) {
	if json.Unmarshal(line, &entry) != nil || json.Unmarshal(line, &entry.Attrs) != nil {
		return entry, false
	}
	for _, key := range []string{slog.TimeKey, slog.LevelKey, slog.MessageKey, "subsystem"} {
		delete(entry.Attrs, key)
	}
	return entry, true
}

// Text returns the value of one of the line's other keys, if it is a string.
func (e Entry) Text(key string) (text string) {
	_ = json.Unmarshal(e.Attrs[key], &text)
	return text
}
