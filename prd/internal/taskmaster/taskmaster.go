// Package taskmaster reads the tasks.json of Task Master. Each tag in it is a plan, whose items are the top-level tasks.
package taskmaster

import (
	"cmp"
	"io/fs"
	"path"
	"strings"

	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/format"
)

const (
	folder    = ".taskmaster"
	tasksFile = folder + "/tasks/tasks.json"
	// oldTasksFile is where releases before the folder kept their tasks.
	oldTasksFile = "tasks/tasks.json"
	mainTag      = "master"
)

// Tool is the format of Task Master.
var Tool = &format.Tool{
	Name:       "Task Master",
	Folders:    []string{folder},
	IsPlanFile: isTasksFile,
	Find:       find,
	Current:    current,
	FullName:   fullName,
	ChangeWith: "task-master set-status",
	Read:       read,
}

func isTasksFile(file string) bool {
	file = "/" + file
	inFolder := strings.HasSuffix(path.Dir(file), "/"+path.Dir(tasksFile)) && path.Ext(file) == ".json"
	return inFolder || strings.HasSuffix(file, "/"+oldTasksFile)
}

// find returns the one file that the tool would use.
func find(r *format.Reader) ([]string, error) {
	_, err := fs.Stat(r.FS, tasksFile)
	switch {
	case err == nil:
		return []string{tasksFile}, nil
	case !format.IsAbsent(err):
		return nil, format.InFile(tasksFile, err)
	case hasOldTasks(r):
		return []string{oldTasksFile}, nil
	}
	return nil, nil
}

// hasOldTasks has to look inside the file, since any project may have one of that name.
func hasOldTasks(r *format.Reader) bool {
	file, _, err := r.Read(oldTasksFile)
	has := func(key string) bool { return strings.Contains(file.Body, `"`+key+`"`) }
	return err == nil && has("tasks") && has("title") && has("dependencies")
}

// current names the tag that the tool would use. A tag that the file lacks is left for Read to refuse.
func current(r *format.Reader, here format.Here) (format.Name, error) {
	files, err := find(r)
	if len(files) == 0 {
		return format.Name{}, err
	}
	name := format.Name{File: files[0]}
	wanted := cmp.Or(
		here.Getenv("TASKMASTER_TAG"),
		r.Settings(folder+"/state.json", doc.ParseJSON).Get("currenttag").String(),
		r.Settings(folder+"/config.json", doc.ParseJSON).Get("global").Get("defaulttag").String(),
		mainTag,
	)
	if wanted != mainTag {
		name.Part = wanted
	}
	return fullName(r, name), nil
}

// fullName names every tag but master. What cannot be read stays as it is, for Read to refuse.
func fullName(r *format.Reader, name format.Name) format.Name {
	tags, _, err := readTags(r, name.File)
	if err != nil || len(tags) == 0 {
		return name
	}
	if name.Part == "" && len(tags) == 1 {
		name.Part = tags[0].name
	}
	name.Part = tags.partFor(name.Part)
	return name
}
