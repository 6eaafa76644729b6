package lint

import (
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
)

// goSpec is an example with the given lines in its spec. An apostrophe stands for the backquote of a tag.
func goSpec(lines ...string) Example {
	return Example{Go: "type WidgetSpec struct {\n\t" + strings.ReplaceAll(strings.Join(lines, "\n\t"), "'", "`") + "\n}"}
}

// eachDeclaration makes a check of the types that the kinds reach, and of their fields.
func eachDeclaration(check func(goapi.Declaration) diag.List) func(*Subject) []Finding {
	return func(s *Subject) (findings []Finding) {
		for _, d := range s.goSource().Declarations {
			if faults := check(d); len(faults) > 0 && len(s.locator().places(d.Type)) > 0 {
				findings = append(findings, findingsOf(faults)...)
			}
		}
		return findings
	}
}

func tagTypoRule() Rule {
	return Rule{
		ID: "json-tag-typo", Set: Production, Check: eachDeclaration(checkTagSpelling),
		Reason: "Go passes over a misspelt option of a json tag, and takes one without its comma for the name. The field then is required, or has another key.",
		Bad:    goSpec(`Note string 'json:"note,omitempy"'`),
		Good:   goSpec(`Note string 'json:"note,omitempty"'`),
	}
}

func checkTagSpelling(d goapi.Declaration) (faults diag.List) {
	known := []string{"omitempty", "omitzero", "inline", "string"}
	name, rest, hasOptions := strings.Cut(goapi.JSONTagOf(d.RawTag).Value, ",")
	options := strings.Split(rest, ",")
	for _, option := range options {
		if nearest := diag.Nearest(option, known); nearest != "" && !slices.Contains(options, nearest) && option != "strict" {
			faults.Add(diag.Warnf(d.Pos, "the json tag of %s has the option %q, which Go passes over", d.Name, option).Fix("write %q", nearest))
		}
	}
	switch lastWord := name[strings.LastIndexAny(name, " ;:.")+1:]; {
	case lastWord == "omitempty" || lastWord == "omitzero" || name == "inline" && d.Embedded:
		faults.Add(diag.Warnf(d.Pos, "the key of %s in JSON is %q", d.Name, name).Fix("put a comma right before %s", lastWord))
	case name == "-" && hasOptions && rest != "":
		faults.Add(diag.Warnf(d.Pos, `%s is not left out: its key in JSON is "-"`, d.Name).Fix(`write json:"-" without options`))
	}
	return faults
}

func ineffectiveTagRule() Rule {
	return Rule{
		ID: "ineffective-tag", Set: Production, Check: eachDeclaration(checkTagEffect),
		Reason: "Go reads no json tag that is malformed, or that stands on a field which is not exported. The field then has another key, or is not in the API.",
		Bad:    goSpec(`Note string 'json: "note"'`),
		Good:   goSpec(`Note string 'json:"note"'`),
	}
}

func checkTagEffect(d goapi.Declaration) diag.List {
	tag := goapi.JSONTagOf(d.RawTag)
	name, _, _ := strings.Cut(tag.Value, ",")
	fault := func(remedy, format string, args ...any) diag.List {
		return diag.List{diag.Warnf(d.Pos, format, args...).Fix("%s", remedy)}
	}
	switch {
	case tag.Skip || !d.Exported && !tag.Present:
	case !d.Exported:
		return fault("start its name with a capital letter, or remove the tag", "%s is not exported, so its json tag does nothing and the API has no such field", d.Name)
	case !tag.Present && meansJSON(d.RawTag):
		return fault(`write it as json:"name", with a space between tags and none within`, "Go finds no json tag in the tag of %s", d.Name)
	case name != "" && tag.Name == "":
		return fault("use only letters, digits and plain punctuation", "Go does not take %q as a key, and calls the field %s", name, d.Name)
	case tag.Quoted && !d.Quotable:
		return fault("remove the option", `the json option "string" does nothing on the type of %s`, d.Name)
	}
	return nil
}

// meansJSON reports whether a tag without a readable json key tries to have one.
func meansJSON(tag string) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(tag), func(r rune) bool { return r == ' ' || r == ',' }) {
		key, _, hasValue := strings.Cut(strings.ReplaceAll(word, "=", ":"), ":")
		if key == "json" || hasValue && slices.Contains([]string{"jsn", "jon", "jso", "josn", "jsno", "sjon", "jsom", "jason"}, key) {
			return true
		}
	}
	return false
}
