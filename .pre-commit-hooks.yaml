# The hooks read git's index themselves, so they take no file names and run on commits that only delete.
# Without "verbose" the framework would hide their warnings.
- id: gm-check
  name: git gm
  description: Run all of git gm's commit gates.
  entry: git-gm hook pre-commit
  language: golang
  pass_filenames: false
  always_run: true
  verbose: true
- id: gm-overlap
  name: git gm overlap
  description: Refuse changes that collide with another worktree or branch.
  entry: git-gm hook pre-commit --gate overlap
  language: golang
  pass_filenames: false
  always_run: true
  verbose: true
- id: gm-duplicate
  name: git gm duplicate
  description: Refuse a function that exists already, in this lane or another.
  entry: git-gm hook pre-commit --gate duplicate
  language: golang
  pass_filenames: false
  always_run: true
  verbose: true
- id: gm-completion
  name: git gm completion
  description: Refuse a task's summary while the task's files are not committed.
  entry: git-gm hook pre-commit --gate completion
  language: golang
  pass_filenames: false
  always_run: true
  verbose: true
