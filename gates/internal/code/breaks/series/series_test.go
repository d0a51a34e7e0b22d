package series_test

import (
	"testing"

	"gitgm/gates/internal/code/breaks/breakstest"
	"gitgm/gates/internal/code/breaks/series"
)

func TestProto(t *testing.T)   { breakstest.Run(t, series.Proto, "testdata/proto.txtar") }
func TestAlembic(t *testing.T) { breakstest.Run(t, series.Alembic, "testdata/alembic.txtar") }
