// Package gitops offers git's verbs, one to a file, with typed requests and results.
// Only it and the packages below it start git, and no caller parses git's output.
//
// A [Repo] runs the verbs, [Objects] reads blobs and trees, and [Files] shows the files of a
// commit, a [Lane] or a merged tree. Each package below does one job with them:
//
//	lane         finds the lanes, with their bases, stacks and changes
//	laneid       gives a lane an id that follows it through renames
//	binding      records which lanes belong to a run
//	landed       tells whether the base holds some work, also after a squash
//	merge        merges commits, with typed conflicts
//	uncommitted  finds and reads what a worktree holds that no commit does
//	save         commits that, or keeps it in a snapshot
//	checkout     adds, removes, resets and copies worktrees
//	remotes      fetches and pushes, and tells what no remote has
//	reflog       reads reflogs and stashes
//	notes        keeps a set of lines in a notes ref
//	submodules   opens submodules
//	hooks        finds git's hooks
//	mirror       keeps a bare copy of a remote's refs
//	store        writes git gm's own files: locks, caches and logs
//	shellword    quotes a word for a shell
//	textfile     turns a file's bytes into text
package gitops
