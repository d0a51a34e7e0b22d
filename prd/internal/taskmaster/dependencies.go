package taskmaster

import "gitgm/prd/internal/parsed"

// index finds a tag's tasks by id, and its subtasks by their full ids.
type index map[string]target

// target is what a dependency names: a task, or one of its subtasks.
type target struct{ task, subtask *task }

func newIndex(tasks []*task) index {
	ids := index{}
	for _, t := range tasks {
		for _, sub := range t.subtasks {
			ids[t.subtaskID(sub.id)] = target{task: t, subtask: sub}
		}
	}
	for _, t := range tasks {
		ids[t.id] = target{task: t}
	}
	return ids
}

// addDependencies makes the item wait for the tasks that it names, and for those that its subtasks need.
func (ids index) addDependencies(item *parsed.Item, t *task) {
	for _, id := range t.dependencies {
		named, known := ids[id]
		if named.subtask != nil || known && t.isDone() {
			named.imply(item)
		} else {
			item.BlockedBy = append(item.BlockedBy, id)
		}
	}
	for _, sub := range t.subtasks {
		if t.isDone() || !sub.isLeftToDo() {
			continue
		}
		for _, id := range sub.dependencies {
			_, isSibling := ids[t.subtaskID(id)]
			if named, known := ids[id]; known && !isSibling {
				named.imply(item)
			}
		}
	}
}

// imply adds a wait that gives way to a cycle: two tasks may each need a subtask of the other.
func (named target) imply(item *parsed.Item) {
	if named.subtask == nil || !named.subtask.isDone() {
		item.Implied = append(item.Implied, named.task.id)
	}
}
