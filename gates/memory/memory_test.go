package memory

import (
	"fmt"
	"sync"
	"testing"

	"gitgm/gates/ledger"
	"gitgm/gitops/gittest"
)

func storeOf(t *testing.T, dir string) *Store {
	t.Helper()
	repo := gittest.At(t, dir).Open()
	return Open(repo, ledger.Open(repo))
}

func TestAcceptedIsRecalledWhileOthersFlush(t *testing.T) {
	const writers = 8
	dir := gittest.New(t).Dir
	var running sync.WaitGroup
	for i := range writers {
		store := storeOf(t, dir)
		running.Go(func() {
			_, _ = store.Accept("Everyone says this", "")
			kept, err := store.Accept(fmt.Sprintf("Port %d is taken", 8000+i), "")
			if found, _ := store.Recall(fmt.Sprint("port ", 8000+i)); err != nil || len(found) == 0 || found[0].ID != kept.ID {
				t.Errorf("%v is not first in %v: %v", kept, found, err)
			}
			if err := store.Flush(); err != nil {
				t.Error(err)
			}
		})
	}
	running.Wait()
	if events, err := ledger.All[ledger.Memory](storeOf(t, dir).ledger); len(events) != writers+1 {
		t.Errorf("%d events: %v", len(events), err)
	}
}

func TestForgottenCanBeRememberedAgain(t *testing.T) {
	store := storeOf(t, gittest.New(t).Dir)
	for range 2 {
		kept, _ := store.Accept("Use tabs", "")
		if gone, err := store.Forget(kept.ID); err != nil || gone.Text != "Use tabs" {
			t.Fatalf("forgot %v: %v", gone, err)
		}
		if all, err := store.All(); len(all) > 0 || err != nil {
			t.Fatalf("still have %v: %v", all, err)
		}
	}
}

func TestBearingWantsMoreThanASynonym(t *testing.T) {
	store := storeOf(t, gittest.New(t).Dir)
	for _, text := range []string{"Login sessions expire after an hour", "Delete old builds weekly", "数据库迁移必须可以回滚"} {
		_, _ = store.Accept(text, "")
	}
	if found, err := store.Bearing("Remove the login form web/login/**", 5); len(found) != 1 || found[0].Text[:5] != "Login" {
		t.Errorf("%v, %v", found, err)
	}
	for _, query := range []string{"remove", "迁移"} {
		if found, err := store.Recall(query); len(found) != 1 {
			t.Errorf("%s: %v, %v", query, found, err)
		}
	}
}

func TestTextsThatDifferKeepTheirOwnKeys(t *testing.T) {
	for _, pair := range [][2]string{
		{"Use tabs, not spaces", "Use spaces, not tabs"}, {"Retry on 500", "Do not retry on 500"}, {"Needs C", "Needs C++"}, {"Go 1.2", "Go 12"},
	} {
		if keyOf(pair[0]) == keyOf(pair[1]) {
			t.Errorf("%q and %q are merged", pair[0], pair[1])
		}
	}
}
