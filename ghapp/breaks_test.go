package ghapp_test

import "testing"

const (
	dates        = "package shop\n\nfunc ParseDate(text string) int { return len(text) }\n"
	renamedDates = "package shop\n\nfunc ParseDay(text string) int { return len(text) }\n"
	datesCaller  = "package shop\n\nfunc today() int { return ParseDate(\"today\") }\n"
)

func TestABreakStaysOnceTheOtherPullRequestHasMerged(t *testing.T) {
	s := newSite(t, ".gm.yml", "rules: {overlap/assumption: error}\n", "dates.go", dates)
	s.deliver(s.Propose("rename", "dates.go", renamedDates), s.Propose("call", "today.go", datesCaller))
	s.want(1, "")
	s.want(2, "overlap=failure")
	s.says(2, "overlap", "2. **this pull request**, which needs to clear overlap/assumption")
	s.Git("branch", "-f", "main", "rename")
	s.deliver(s.Close(1))
	s.want(2, "overlap=failure")
	s.says(2, "overlap", "renames ParseDate to ParseDay", "git merge origin/main")
}

func TestAMoveOfTheBaseInOtherFilesMakesAndMendsABreak(t *testing.T) {
	s := newSite(t, "dates.go", dates, "migrations/001_users.sql", "select 1;\n")
	s.deliver(s.Propose("call", "today.go", datesCaller), s.Propose("carts", "migrations/002_carts.sql", "select 2;\n"))
	move := func(files ...string) {
		before := s.Git("rev-parse", "main")
		s.CommitOn("main", "", files...)
		s.deliver(s.Moved("main", before))
	}
	move("dates.go", renamedDates)
	s.want(1, "overlap=neutral")
	s.want(2, "")
	move("old.go", dates, "migrations/002_orders.sql", "select 3;\n")
	s.want(1, "")
	s.want(2, "overlap=neutral")

	// A merge queue is the last place to hear of it.
	head, queued := s.Enqueue(2)
	s.deliver(queued)
	s.wantOn(head, "overlap=neutral")
}
