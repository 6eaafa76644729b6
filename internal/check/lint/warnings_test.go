package lint

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// TestEveryWarningIsListed reads the source for the ids that diag.Warnf is given, directly or through a helper.
func TestEveryWarningIsListed(t *testing.T) {
	// These are errors that a later step turns into warnings or notices.
	found := map[string]bool{"unmatched-exclude": true, "unmatched-selector": true, "skipped-xrd": true, "skipped-chart-template": true}
	root := os.DirFS("../../..")
	var given []string
	constants := map[string]string{}
	declaration := regexp.MustCompile(`(\w+) += "([a-z-]+)"\n`)
	for _, folder := range []string{"cmd", "generators", "internal"} {
		err := fs.WalkDir(root, folder, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || strings.Contains(name, "testdata") || strings.Contains(name, "check/lint/") {
				return err
			}
			text, err := fs.ReadFile(root, name)
			for _, match := range declaration.FindAllStringSubmatch(string(text), -1) {
				constants[match[1]] = match[2]
			}
			if err == nil && (strings.Contains(string(text), "Warnf(") || strings.Contains(string(text), ".warn")) {
				given = append(given, warningIDs(t, name, text)...)
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	for _, expression := range given {
		id, err := strconv.Unquote(expression)
		if err != nil {
			id = constants[expression[strings.LastIndex(expression, ".")+1:]]
		}
		if id == "" {
			t.Errorf("cannot tell the id %s", expression)
		}
		found[id] = true
	}
	for _, group := range Warnings() {
		for _, warning := range group.Warnings {
			if !found[warning.ID] {
				t.Errorf("nothing gives the warning %s, or it is listed twice", warning.ID)
			}
			delete(found, warning.ID)
		}
	}
	if len(found) > 0 {
		t.Errorf("Warnings lacks %q", slices.Sorted(maps.Keys(found)))
	}
}

// warningIDs gives the ids of a file's warnings as they are written: literals, or the names of constants.
func warningIDs(t *testing.T, name string, text []byte) (found []string) {
	file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.SkipObjectResolution)
	if err != nil {
		t.Fatal(err)
	}
	withoutID := 0
	for node := range ast.Preorder(file) {
		call, ok := node.(*ast.CallExpr)
		if !ok || len(call.Args) == 0 {
			continue
		}
		callee, argument := types.ExprString(call.Fun), types.ExprString(call.Args[0])
		switch method := callee[strings.LastIndex(callee, ".")+1:]; {
		case callee == "diag.Warnf":
			withoutID++
			continue
		case method == "As" && (strings.HasPrefix(callee, "diag.Warnf(") || strings.HasPrefix(callee, "warning.")):
			withoutID--
		case !slices.Contains([]string{"warn", "warnAt", "warnAs", "refused"}, method):
			continue
		}
		if argument != "rule" { // a helper's parameter
			found = append(found, argument)
		}
	}
	if withoutID > 0 {
		t.Errorf("%s has a warning without an id", name)
	}
	return found
}
