package docs

import (
	"cmp"
	"path"
	"strings"

	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
)

// indexPath is the first Markdown page, and the only one when nothing is split.
func (o *options) indexPath() string { return cmp.Or(o.FileName, "index.md") }

// withOnePage returns the options with the split that a file name implies.
func (o *options) withOnePage() *options {
	implied := *o
	if o.FileName != "" {
		implied.Split = "none"
	}
	return &implied
}

func (o *options) validateFileName(pos diag.Pos) diag.List {
	var fault diag.Diagnostic
	switch {
	case o.FileName == "":
		return nil
	case o.Format == "html" || o.Split == "kind":
		fault = diag.Errorf(pos, "a file name is for one Markdown page").Fix("leave it out, or leave out format and split")
	case strings.ContainsAny(o.FileName, `/\`):
		fault = diag.Errorf(pos, "the file name %q has a folder in it", o.FileName).Fix("make the folder part of the output folder")
	case path.Ext(o.FileName) != ".md" || schema.SafeSegment(o.FileName) != o.FileName:
		fault = diag.Errorf(pos, "%q is not a name for a Markdown page on every OS", o.FileName).Fix("give one that ends in .md, such as api.md")
	default:
		return nil
	}
	return diag.List{fault.As("invalid-option")}
}
