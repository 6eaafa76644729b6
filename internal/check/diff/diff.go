package diff

import (
	"github.com/crd2x/crd2x/internal/check"
	"github.com/crd2x/crd2x/internal/diag"
)

// Compare lists the changes from one API to the next, in a fixed order.
func Compare(_, _ *check.API) ([]Change, diag.List) {
	return nil, diag.List{diag.Errorf(diag.Pos{}, "comparing is not built yet")}
}
