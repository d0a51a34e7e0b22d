package overlap

import (
	"gitgm/gates/internal/code/breaks/byname"
	"gitgm/gates/internal/code/breaks/checker"
	"gitgm/gates/internal/code/breaks/data"
	"gitgm/gates/internal/code/breaks/golang"
	"gitgm/gates/internal/code/breaks/javascript"
	"gitgm/gates/internal/code/breaks/python"
	"gitgm/gates/internal/code/breaks/rust"
	"gitgm/gates/internal/code/breaks/series"
)

// checkers judge the merged files.
var checkers = []*checker.Checker{
	byname.Checker,
	data.Checker,
	golang.Checker,
	javascript.Checker,
	python.Checker,
	rust.Checker,
	series.Proto,
	series.Alembic,
}
