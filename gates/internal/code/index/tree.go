package index

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"gitgm/gates/internal/managed"
	"gitgm/gitops"
)

const (
	// A tree serves a commit that differs from it in this many files, or in an eighth of them.
	minDifferences = 200
	maxTrees       = 3
)

// shardBlobs bounds the memory that indexing takes, and the work that a kill loses. Tests lower it.
var shardBlobs = 10_000

// tree is the segments that hold all files of one commit. Each blob is in one of them, with all of its paths.
type tree []*segment

func shardName(commit gitops.OID, shard, shards int) string {
	return fmt.Sprintf("%s%s-%d-%d", treePrefix, commit, shard, shards)
}

func (t tree) commit() gitops.OID { return t[0].commit() }

func (s *segment) commit() gitops.OID {
	commit, _, _ := strings.Cut(strings.TrimPrefix(s.name, treePrefix), "-")
	return gitops.OID(commit)
}

func (t tree) blobs() (count int) {
	for _, shard := range t {
		count += shard.blobs
	}
	return count
}

func (t tree) isWhole() bool { return strings.HasSuffix(t[0].name, fmt.Sprint("-", len(t))) }

// trees groups the shards by commit, the newest first. Some may lack a shard.
func (s *Store) trees() []tree {
	var trees []tree
	for _, shard := range s.named(treePrefix) {
		if i := slices.IndexFunc(trees, func(t tree) bool { return t.commit() == shard.commit() }); i >= 0 {
			trees[i] = append(trees[i], shard)
		} else {
			trees = append(trees, tree{shard})
		}
	}
	return trees
}

// treeNear returns the tree of this commit, or of one that differs little.
func (s *Store) treeNear(commit gitops.OID) (tree, error) {
	if stored := s.storedTreeNear(commit); stored != nil {
		return stored, nil
	}
	defer s.lockForIndexing()()
	s.load()
	if stored := s.storedTreeNear(commit); stored != nil {
		return stored, nil
	}
	built, err := s.buildTree(commit)
	if err != nil {
		return nil, err
	}
	others := slices.DeleteFunc(s.trees(), func(t tree) bool { return t.commit() == commit })
	s.drop(slices.Concat(others[min(len(others), maxTrees-1):]...)...)
	s.files.Sweep()
	return built, nil
}

func (s *Store) storedTreeNear(commit gitops.OID) tree {
	for _, stored := range s.trees() {
		if !stored.isWhole() {
			continue
		}
		// A commit that git has since pruned gives an error, and is of no more use.
		differences, err := s.repo.Diff(stored.commit(), commit)
		isNear := err == nil && len(differences) <= max(minDifferences, stored.blobs()/8)
		if isNear && !slices.ContainsFunc(differences, managed.IsAffectedBy) {
			return stored
		}
	}
	return nil
}

// buildTree writes those of a commit's shards that the store lacks.
func (s *Store) buildTree(commit gitops.OID) (built tree, err error) {
	started := time.Now()
	files, err := s.repo.FilesAt(commit).List()
	if err != nil {
		return nil, err
	}
	attributes := slices.DeleteFunc(slices.Clone(files), func(f gitops.File) bool { return !isAttributes(f) })
	tools := s.managedAmong(files)
	files = slices.DeleteFunc(files, func(f gitops.File) bool { return !indexed(f) || tools.Manages(f.Path) })
	shards := splitIntoShards(files)
	progress := &progressMeter{report: s.progress, total: len(files)}
	for i, files := range shards {
		name := shardName(commit, i, len(shards))
		if stored := s.find(name); stored != nil {
			built = append(built, stored)
			progress.reach(progress.done + len(files))
			continue
		}
		entries, unread, err := s.entriesFor(files, progress)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			unread = append(unread, attributes...)
		}
		// The entry of key 0 lists the attributes files, and those that a partial clone lacks: each view tries them again.
		built = append(built, s.add(encode(name, append(entries, &entry{paths: spellFiles(unread)}))))
	}
	s.repo.Store.Logger("index").Info("indexed a tree", "commit", commit.Short(), "files", len(files), "shards", len(built), "took", time.Since(started))
	return built, nil
}

// managedAmong answers from a whole tree's list, which spares reading each folder from git.
func (s *Store) managedAmong(files []gitops.File) *managed.Tree {
	ids := make(map[string]gitops.OID, len(files))
	for _, file := range files {
		ids[file.Path] = file.ID
	}
	has := func(path string) bool { return ids[path] != "" }
	read := func(path string) []byte {
		if !has(path) {
			return nil
		}
		content, _ := s.repo.Objects.ReadBlob(ids[path]) // what cannot be read proves nothing
		return content
	}
	return managed.NewTree(has, read)
}

// splitIntoShards splits files into shards, in the order of their paths, in which git reads them fastest.
func splitIntoShards(files []gitops.File) [][]gitops.File {
	shards := make([][]gitops.File, 1)
	shardOf := map[key]int{}
	for _, file := range files {
		k := keyOf(file)
		if _, placed := shardOf[k]; !placed {
			shardOf[k] = len(shardOf) / shardBlobs
		}
		if shardOf[k] == len(shards) {
			shards = append(shards, nil)
		}
		shards[shardOf[k]] = append(shards[shardOf[k]], file)
	}
	return shards
}

func spellFiles(files []gitops.File) []string {
	var spelled []string
	for _, file := range files {
		spelled = append(spelled, string(file.ID)+" "+file.Path)
	}
	return spelled
}

// unread lists the attributes files, and the source files that could not be read when they were indexed.
func (t tree) unread() []gitops.File {
	var files []gitops.File
	for _, shard := range t {
		_, spelled := shard.filesOf(0)
		for _, text := range spelled {
			id, path, _ := strings.Cut(text, " ")
			files = append(files, gitops.File{Path: path, Blob: gitops.Blob{ID: gitops.OID(id), Mode: gitops.ModeFile}})
		}
	}
	return files
}
