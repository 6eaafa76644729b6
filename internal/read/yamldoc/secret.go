package yamldoc

import (
	"regexp"

	"github.com/crd2x/crd2x/internal/diag"
)

var (
	secretKind    = regexp.MustCompile(`(?i)\bkind\W+Secret(List)?\b`)
	topSecretKey  = regexp.MustCompile(`(?mi)^(kind\W+Secret(List)?|stringData)\b`)
	dataKey       = regexp.MustCompile(`\b(data|stringData)["']?\s*:`)
	topDataKey    = regexp.MustCompile(`(?m)^data:`)
	configMapKind = regexp.MustCompile(`(?m)^kind\W+ConfigMap\b`)
)

// mayHoldSecret guesses from the text alone, for a document that does not parse.
func (c Chunk) mayHoldSecret() bool {
	return topSecretKey.Match(c.Text) || secretKind.Match(c.Text) && dataKey.Match(c.Text) || topDataKey.Match(c.Text) && !configMapKind.Match(c.Text)
}

// hideSecrets keeps the faults of a document that may be a Secret from quoting it.
func (c Chunk) hideSecrets(diags diag.List) diag.List {
	if len(diags) == 0 || !c.mayHoldSecret() {
		return diags
	}
	for i := range diags {
		diags[i].Secret = true
		if d := &diags[i]; d.Rule == "invalid-yaml" || d.Rule == "invalid-json" { // the parsers' messages can hold a value
			d.Message = "invalid syntax; the text is not shown, since it may be a Secret's"
		}
	}
	return diags
}
