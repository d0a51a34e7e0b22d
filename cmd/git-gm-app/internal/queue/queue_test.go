package queue

import (
	"context"
	"log/slog"
	"testing"

	"gitgm/ghapp"
)

// Writes that came after the order to forget would bring an archived repository back.
func TestADeliveryDuringAPassIsTheLastWord(t *testing.T) {
	repo := ghapp.Repository{Installation: 1, ID: 2, Name: "team/shop"}
	passes := make(chan []ghapp.Task, 1)
	var q *Queue
	process := func(ctx context.Context, tasks []ghapp.Task, _ ghapp.Memory) (*ghapp.Rest, error) {
		if tasks[0].Kind != ghapp.LedgerMoved {
			passes <- tasks
			return nil, nil
		}
		rest := &ghapp.Rest{Task: ghapp.Task{Kind: ghapp.Write, Repository: repo}}
		return rest, q.Add(ctx, []ghapp.Task{{Kind: ghapp.Forget, Repository: repo}})
	}
	q, err := Open(t.Context(), Options{Dir: t.TempDir(), Workers: 1, Process: process, Logger: slog.New(slog.DiscardHandler)})
	if err != nil {
		t.Fatal(err)
	}
	defer q.Close()
	if err := q.Add(t.Context(), []ghapp.Task{{Kind: ghapp.LedgerMoved, Repository: repo}}); err != nil {
		t.Fatal(err)
	}
	if err := q.river.Start(t.Context()); err != nil {
		t.Fatal(err)
	}
	if tasks := <-passes; len(tasks) != 1 || tasks[0].Kind != ghapp.Forget {
		t.Errorf("the next pass has %+v", tasks)
	}
	if err := q.river.Stop(t.Context()); err != nil {
		t.Error(err)
	}
}
