package names

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

// hoverInfo is what TypeScript shows for a path: its docs, and the name of the object type that it holds.
type hoverInfo struct {
	Description, Type string
	Deprecated        bool
}

// editorView is what editor.js prints.
type editorView struct {
	Paths          map[string]hoverInfo
	Hovers, Errors []string
}

func askEditor(t *testing.T, input string, kinds []kind, source string) editorView {
	dir := harness.NodeProject(t)
	harness.CRD2X(t, dir, "ts", input, "-o", "gen")
	data, err := json.Marshal(kinds)
	harness.Must(t, err)
	harness.Write(t, dir, "kinds.json", string(data))
	harness.Write(t, dir, "use.ts", source)
	harness.Run(t, dir, "node", harness.Path("e2e/names/editor.js"))
	var view editorView
	harness.Must(t, json.Unmarshal([]byte(harness.Read(t, dir, "view.json")), &view))
	return view
}

func TestTypeScriptHasEachPathsDocsAndNamesNoOtherKind(t *testing.T) {
	forEachInput(t, func(t *testing.T, input string, kinds []kind) {
		view := askEditor(t, input, kinds, "")
		// kindsOf has the kinds under which each type of a package shows.
		type versionType struct{ apiVersion, name string }
		kindsOf := map[versionType][]string{}
		for _, k := range kinds {
			var walk func(path string, fields []field)
			walk = func(path string, fields []field) {
				for _, f := range fields {
					got, found := view.Paths[path+"."+f.Key]
					if !found || f.Description != "" && letters(got.Description) != letters(f.Description) || got.Deprecated != f.Deprecated {
						t.Errorf("%s.%s: got %+v, want %q", path, f.Key, got, f.Description)
					}
					key := versionType{k.Group + "/" + k.Version, got.Type}
					if len(f.Fields) > 0 && !slices.Contains(kindsOf[key], k.Kind) {
						kindsOf[key] = append(kindsOf[key], k.Kind)
					}
					walk(path+"."+f.Key, f.Fields)
				}
			}
			walk(k.Group+"/"+k.Version+"/"+k.Kind, k.Fields)
		}
		for key, users := range kindsOf {
			for _, user := range users {
				// IssuerRef may be named after the key issuerRef.
				if len(users) > 1 && strings.HasPrefix(key.name, user) && !isNamedAfterKey(view, key.name) {
					t.Errorf("%s of %s shows under %v", key.name, key.apiVersion, users)
				}
			}
		}
	})
}

// isNamedAfterKey reports whether every path that shows a type has the type's name in its keys.
func isNamedAfterKey(view editorView, name string) bool {
	for path, got := range view.Paths {
		_, keys, _ := strings.Cut(path[strings.LastIndex(path, "/"):], ".")
		if got.Type == name && !strings.Contains(strings.ToLower(letters(keys)), strings.ToLower(letters(name))) {
			return false
		}
	}
	return true
}

func TestHoversAndErrorsNameTheRightType(t *testing.T) {
	t.Parallel()
	cases := []struct{ expression, want string }{
		{"httpRoute.status", "RouteStatus"},
		{"httpRoute.spec!.parentRefs", "RouteParentRef[]"},
		{"issuer.spec", "IssuerSpec"},
		{"clusterIssuer.spec", "ClusterIssuerSpec"},
		{"app.spec!.livenessProbe", "Probe"},
		{"app.spec!.constraints!.permitted", "AppPermitted"},
		{"app.spec!.constraints!.excluded", "AppExcluded"},
		{"app.spec!.selector!.matchExpressions", "LabelSelectorRequirement[]"},
		{"app.spec!.nodeTerm!.matchExpressions", "NodeSelectorRequirement[]"},
		{"app.status!.health", "AppHealth"},
		{"app.status!.resources![0]!.health", "AppResourceHealth"},
	}
	source := `import type * as v1 from "./gen/example.com/v1.js";
declare const httpRoute: v1.HTTPRoute, issuer: v1.Issuer, clusterIssuer: v1.ClusterIssuer, app: v1.App;
`
	for _, c := range cases {
		source += c.expression + "/*hover*/ = true;\n"
	}
	view := askEditor(t, sharedShapes(), []kind{}, source)
	if len(view.Hovers) != len(cases) || len(view.Errors) != len(cases) {
		t.Fatalf("want a hover and an error for each case, got %+v", view)
	}
	for i, c := range cases {
		if hover := strings.ReplaceAll(view.Hovers[i], "v1.", ""); !strings.HasSuffix(hover, ": "+c.want) {
			t.Errorf("%s: the hover is %q, want %s", c.expression, hover, c.want)
		}
		if !strings.Contains(view.Errors[i], "type '"+c.want+"'") {
			t.Errorf("%s: the error is %q, want %s", c.expression, view.Errors[i], c.want)
		}
	}
}

func TestPrometheusStaysSmall(t *testing.T) {
	t.Parallel()
	for _, project := range harness.Corpus(t) {
		if filepath.Base(project) != "prometheus-operator" {
			continue
		}
		dir, lines := t.TempDir(), 0
		harness.CRD2X(t, dir, "ts", filepath.Join(project, "crds"), "-o", "gen")
		files, err := filepath.Glob(filepath.Join(dir, "gen", "*", "*.ts"))
		harness.Must(t, err)
		for _, file := range files {
			lines += strings.Count(harness.Read(t, file), "\n")
		}
		if lines == 0 || lines >= 32000 {
			t.Errorf("the TypeScript has %d lines", lines)
		}
	}
}
