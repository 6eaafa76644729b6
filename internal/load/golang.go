package load

import "github.com/crd2x/crd2x/internal/diag"

func (s *Session) loadGo(_ Request, patterns []Input, _ *Result) diag.List {
	return diag.List{diag.Errorf(patterns[0].Pos, "%s is Go input, which cannot be read", patterns[0].Text).Fix("name CRD files")}
}
