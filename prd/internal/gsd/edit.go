package gsd

import (
	"slices"
	"strconv"
	"strings"

	"gitgm/prd"
	"gitgm/prd/internal/doc"
	"gitgm/prd/internal/format"
	"gitgm/prd/internal/parsed"
	"gitgm/prd/internal/record"
)

// edit changes a plan's front matter. Its status is in its summary, once it has one.
func edit(e *format.Editing, item *parsed.Item, change prd.Change) ([]format.Rewrite, error) {
	if change.Text != nil {
		return nil, &prd.Error{File: item.Source, Cause: "a GSD plan's description is its body: change that in the file itself"}
	}
	status := change.Status
	change.Status = nil
	inSummary, err := editSummary(e.Reader, item, status, change.Hold)
	if err != nil {
		return nil, err
	}
	if len(inSummary) > 0 {
		change.Hold = nil
	}
	var releases []record.Field
	if status != nil && *status == prd.Pending {
		releases = releasesInPlan(item)
	}
	if change.BlockedBy != nil {
		change.BlockedBy = new(namesFrom(item, *change.BlockedBy, e.Plan))
	}
	fieldsFor := func(keys *doc.Node) []record.Field {
		change, deleted := apartFromDeleted(change, keys)
		return slices.Concat(releases, record.ChangedFields(change, keys), deleted)
	}
	isOnlyStatus := len(fieldsFor(nil)) == 0 && (status != nil || len(inSummary) > 0)
	if isOnlyStatus {
		return inSummary, nil
	}
	file, _, err := e.Read(item.Source)
	if err != nil {
		return nil, err
	}
	body := file.Body
	// A plan with no front matter gets some only for its status, and then keeps what it waits for.
	_, _, hasFront := doc.FrontMatter(body)
	if !hasFront && (len(releases) > 0 || change.Hold != nil) {
		body = "---\ndepends_on: [" + strings.Join(namesFrom(item, item.BlockedBy, e.Plan), ", ") + "]\n---\n" + body
	}
	body, err = editFrontMatter(item.Source, body, fieldsFor)
	if err != nil {
		return nil, err
	}
	return append([]format.Rewrite{{Name: item.Source, File: file, Body: body}}, inSummary...), nil
}

// namesFrom returns ids as a plan's depends_on must say them. GSD knows a plan of the same folder by
// its stem, or by two numbers that this starts with, and knows none of the longer ids.
func namesFrom(item *parsed.Item, ids []string, plan *parsed.Plan) []string {
	from, _ := locate(item.Source)
	names := slices.Clone(ids)
	for i, id := range ids {
		other := plan.Item(id)
		if other == nil || !isPlanFile(other.Source) {
			continue
		}
		at, inside := locate(other.Source)
		stem, _ := stemOf(inside, planWord)
		local := at.stream.local(id)
		isPlainID := isNumber(local) && strings.Count(local, "-") == 1 && strings.HasPrefix(stem, local)
		switch {
		case at.stream != from.stream:
			names[i] = other.Source
		case at == from && stem != "" && !isPlainID:
			names[i] = stem
		default:
			names[i] = local
		}
	}
	return names
}

// apartFromDeleted splits a new list of files: those that the plan deletes stay under their own key.
func apartFromDeleted(change prd.Change, keys *doc.Node) (prd.Change, []record.Field) {
	deleted := deletedFiles(keys)
	if change.Files == nil || len(deleted) == 0 {
		return change, nil
	}
	kept := []string{}
	var modified []string
	for _, file := range *change.Files {
		if slices.Contains(deleted, file) {
			kept = append(kept, file)
		} else {
			modified = append(modified, file)
		}
	}
	change.Files = &modified
	return change, []record.Field{{Field: doc.Field{Key: "files_deleted", Value: kept}, Spellings: []string{deletedKey}}}
}

// releasesInPlan returns the fields that take back a plan's holds, but for the one in its summary.
func releasesInPlan(item *parsed.Item) []record.Field {
	var releases []record.Field
	for _, hold := range item.AllHolds() {
		if hold.Release.Key != resumeKey {
			releases = append(releases, record.NewField(hold.Release.Key, hold.Release.Value))
		}
	}
	return releases
}

// editSummary lets a plan that was stopped resume, or gives its summary another status.
func editSummary(r *format.Reader, item *parsed.Item, status *prd.Status, hold *prd.Hold) ([]format.Rewrite, error) {
	if status == nil && hold == nil {
		return nil, nil
	}
	refuse := func(cause string) ([]format.Rewrite, error) { return nil, &prd.Error{File: item.Source, Cause: cause} }
	switch {
	case status != nil && *status == prd.InProgress:
		return refuse("a GSD plan is in progress once a lane starts it")
	case !item.HasSummary && status != nil && *status == prd.Completed:
		return refuse("a GSD plan is done once it is finished, or its summary is committed")
	case !item.HasSummary:
		return nil, nil
	case item.Done() && (status == nil || *status != prd.Completed):
		return refuse("its summary says that it is done: to do it again, delete " + item.Summary)
	}
	file, _, err := r.Read(item.Summary)
	if err == nil {
		err = format.RefuseConflictMarkers(item.Summary, file.Body)
	}
	if err != nil {
		return nil, err
	}
	body := setInSummary(file.Body, resumeKey, "true")
	if hold != nil {
		body = setInSummary(withoutResume(file.Body), "status", strconv.Quote(hold.Word))
	} else if *status == prd.Completed {
		body = completeSummary(file.Body)
	}
	return []format.Rewrite{{Name: item.Summary, File: file, Body: body}}, nil
}
