package lint

import "github.com/crd2x/crd2x/internal/diag"

func ignoreCommentRule() Rule {
	const field = `Port uint16 'json:"port"'`
	return Rule{
		ID: "ignore-comment", Set: Production, Check: checkIgnores,
		Reason: "A `crd2x:ignore` comment with an unknown id switches nothing off, and one without a reason leaves the next reader guessing.",
		Bad:    goSpec("// crd2x:ignore integer-rnage", field),
		Good:   goSpec("// crd2x:ignore integer-range A webhook checks it.", field),
	}
}

func checkIgnores(s *Subject) []Finding {
	var faults diag.List
	for _, ignore := range s.Snapshot.Ignores {
		if ignore.Foreign {
			continue
		}
		if ignore.Reason == "" {
			faults.Add(diag.Warnf(ignore.Pos, "this comment needs a rule and a reason").Fix("write %s RULE[,RULE] and then why", diag.IgnoreWord))
		}
		for _, id := range ignore.Rules {
			faults.Add(checkID(id, ignore.Pos, ids())...)
		}
	}
	return findingsOf(faults)
}
