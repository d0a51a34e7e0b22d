package ledger

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"gitgm/gates/internal/once"
	"gitgm/gitops"
	"gitgm/gitops/notes"
	"gitgm/gitops/store"
)

const (
	indexVersion = "6"
	// shardsPerType spreads a type's events by lane, so that reading one lane's passes over most of the rest.
	shardsPerType = 64
	// A row is a label of the type and the key, the time, and a line. The first two are hex of a fixed width.
	labelWidth, timeWidth = 16, 16
)

var errDamaged = errors.New("the index is damaged")

// index is the events of one commit of the notes, sorted into shards: files in
// the cache that only grow. A new commit costs only the events that it adds.
type index struct {
	repo *gitops.Repo
	manifest
	// unsaved holds the rows that follow each shard's stored ones.
	unsaved map[string][]byte
	derived once.Values
}

// manifest says how much of each shard's file counts.
type manifest struct {
	Head   gitops.OID
	Events int
	Shards map[string]extent
}

type extent struct {
	Size int
	Sum  uint32
}

// query picks the rows of a type: all of them, or those of one key, which is mostly a lane's id.
type query struct{ kind, key string }

func digest(text string) uint32 { return crc32.ChecksumIEEE([]byte(text)) }

func (q query) label() string {
	if q.key == "" {
		return fmt.Sprintf("%08x", digest(q.kind))
	}
	return fmt.Sprintf("%08x%08x", digest(q.kind), digest(q.key))
}

func (q query) typePrefix() string { return fmt.Sprintf("%03x-", digest(q.kind)&0xfff) }

func (q query) shard() string {
	return fmt.Sprintf("%s%02x", q.typePrefix(), digest(q.key)%shardsPerType)
}

func manifestEntry(repo *gitops.Repo) store.CacheEntry {
	return repo.Store.Cache("ledger", indexVersion)
}

func (x *index) files() store.CacheFolder {
	return x.repo.Store.CacheFolder("ledger", "shards-"+indexVersion)
}

// openIndex returns an index of head, or of a later commit that the ref has moved to.
func openIndex(repo *gitops.Repo, head gitops.OID) (*index, error) {
	x := &index{repo: repo}
	if head == "" || manifestEntry(repo).Load(&x.manifest) && x.Head == head {
		return x, nil
	}
	// Read after the manifest, the ref cannot be behind it.
	ref := notes.Open(repo, notesName)
	head, err := ref.Head()
	if err != nil || x.Head == head {
		return x, err
	}
	if x.Head != "" {
		if added, dropped, err := ref.Added(x.Head, head); err == nil && !dropped {
			x.extend(head, added)
			return x, nil
		}
	}
	return rebuildIndex(repo, head)
}

// keepUp adds a write's own lines to a stored index of the commit before, which spares the next reader three runs of git.
func keepUp(repo *gitops.Repo, from, to gitops.OID, added [][]byte) {
	x := &index{repo: repo}
	if from == "" || manifestEntry(repo).Load(&x.manifest) && x.Head == from {
		x.extend(to, added)
	}
}

func rebuildIndex(repo *gitops.Repo, head gitops.OID) (*index, error) {
	added, _, err := notes.Open(repo, notesName).Added("", head)
	if err != nil {
		return nil, err
	}
	x := &index{repo: repo}
	x.extend(head, added)
	return x, nil
}

func (x *index) extend(head gitops.OID, added [][]byte) {
	from := x.Head
	x.Head = head
	x.unsaved = map[string][]byte{}
	if x.Shards == nil {
		x.Shards = map[string]extent{}
	}
	sighted := map[sighting]bool{}
	for _, line := range parseLines(added) {
		x.Events++
		x.add(query{line.Type, line.LaneID}, line)
		if item := itemOf(line); item != "" {
			x.add(query{byItem, item}, line)
		}
		if seen := sightingOf(line.Event); line.LaneID != "" && !sighted[seen] {
			sighted[seen] = true
			text, _ := marshal(line.Event) // it was just parsed from JSON
			x.add(query{sightings, line.Lane}, Line{line.Event, text})
		}
	}
	for name, rows := range x.unsaved {
		stored := x.Shards[name]
		x.Shards[name] = extent{stored.Size + len(rows), crc32.Update(stored.Sum, crc32.IEEETable, rows)}
	}
	x.save(from)
}

func (x *index) add(q query, line Line) {
	var head [(labelWidth + timeWidth) / 2]byte
	binary.BigEndian.PutUint32(head[:], digest(q.kind))
	binary.BigEndian.PutUint32(head[4:], digest(q.key))
	binary.BigEndian.PutUint64(head[8:], uint64(max(line.Time.UnixNano(), 0)))
	name := q.shard()
	x.unsaved[name] = append(append(hex.AppendEncode(x.unsaved[name], head[:]), line.JSON...), '\n')
}

// save stores the new rows, unless another process is at it or has been. A failure only costs the next reader time.
func (x *index) save(from gitops.OID) {
	unlock, err := x.files().Lock().Try()
	if err != nil {
		return
	}
	defer unlock()
	var stored manifest
	manifestEntry(x.repo).Load(&stored)
	if from != "" && stored.Head != from {
		return
	}
	for name, rows := range x.unsaved {
		if x.files().Extend(name, x.Shards[name].Size-len(rows), rows) != nil {
			return
		}
	}
	manifestEntry(x.repo).Store(x.manifest)
	if from == "" {
		x.files().Sweep()
	}
}

// shardsOf names the shards that may hold a query's rows.
func (x *index) shardsOf(q query) []string {
	if q.key != "" {
		if _, filled := x.Shards[q.shard()]; filled {
			return []string{q.shard()}
		}
		return nil
	}
	prefix := q.typePrefix()
	return slices.DeleteFunc(slices.Sorted(maps.Keys(x.Shards)), func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

// stamp changes whenever the answer to a query may. It is empty when there is none.
func (x *index) stamp(q query) string {
	var stamp []byte
	for _, name := range x.shardsOf(q) {
		stamp = fmt.Append(stamp, name, x.Shards[name])
	}
	return string(stamp)
}

// rows returns the lines that queries pick, oldest first, unparsed. Digests can collide, so a few may be of another type or key.
func (x *index) rows(queries ...query) ([][]byte, error) {
	shards := map[string]bool{}
	labels := map[string]bool{}
	for _, q := range queries {
		labels[q.label()] = true
		for _, name := range x.shardsOf(q) {
			shards[name] = true
		}
	}
	return x.rowsIn(slices.Collect(maps.Keys(shards)), labels)
}

func (x *index) rowsIn(shards []string, labels map[string]bool) ([][]byte, error) {
	var rows [][]byte
	for _, name := range shards {
		content, err := x.read(name)
		if err != nil {
			return nil, err
		}
		for row := range bytes.Lines(content) {
			if labels[string(row[:labelWidth])] || labels[string(row[:labelWidth/2])] {
				rows = append(rows, row[labelWidth:])
			}
		}
	}
	slices.SortFunc(rows, bytes.Compare)
	for i := range rows {
		rows[i] = rows[i][timeWidth:]
	}
	return rows, nil
}

func (x *index) read(name string) ([]byte, error) {
	want := x.Shards[name]
	tail := x.unsaved[name]
	content := make([]byte, want.Size-len(tail), want.Size)
	if len(content) > 0 {
		file, err := os.Open(x.files().Path(name))
		if err != nil {
			return nil, errDamaged
		}
		defer file.Close()
		if _, err := io.ReadFull(file, content); err != nil {
			return nil, errDamaged
		}
	}
	content = append(content, tail...)
	if crc32.ChecksumIEEE(content) != want.Sum {
		return nil, errDamaged
	}
	return content, nil
}
