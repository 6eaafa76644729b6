// Package names holds today's crd2x to the names that the first release gave to real APIs.
package names

import (
	"encoding/json"
	"flag"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/crd2x/crd2x/e2e/internal/harness"
)

var released = flag.String("released", "", "the first release's binary, to take the snapshots from after an upgrade of the APIs' modules")

type declaration struct {
	ID, Name string
	Aliases  []string
	Type     *modelType
}

type modelType struct {
	Ref    string
	Elem   *modelType
	Fields []struct {
		Name string
		Type *modelType
	}
}

// names maps each path in an API's CRDs, such as Gateway.spec.listeners, to the names of the type that is there.
func names(t *testing.T, binary, crds string) map[string][]string {
	var model struct {
		Packages []struct {
			Resources []struct{ Kind, Ref string }
			Decls     []declaration
		}
	}
	harness.Must(t, json.Unmarshal([]byte(harness.Run(t, crds, binary, "model", ".")), &model))
	all := map[string][]string{}
	for _, p := range model.Packages {
		byID := map[string]declaration{}
		for _, decl := range p.Decls {
			byID[decl.ID] = decl
		}
		var visit func(path, id string)
		visit = func(path, id string) {
			decl, isOwn := byID[id]
			if !isOwn {
				return
			}
			all[path] = slices.Sorted(slices.Values(append([]string{decl.Name}, decl.Aliases...)))
			for _, field := range decl.Type.Fields {
				item := field.Type
				for item.Elem != nil {
					item = item.Elem
				}
				visit(path+"."+field.Name, item.Ref)
			}
		}
		for _, r := range p.Resources {
			visit(r.Kind, r.Ref)
		}
	}
	return all
}

// snapshot has a line for each type: its shortest path, and all its names.
func snapshot(byPath map[string][]string) string {
	shortest := map[string]string{}
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		all := strings.Join(byPath[path], " ")
		if shortest[all] == "" || len(path) < len(shortest[all]) {
			shortest[all] = path
		}
	}
	var lines []string
	for all, path := range shortest {
		lines = append(lines, path+" "+all+"\n")
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

func TestReleasedNamesStayOnTheirTypes(t *testing.T) {
	t.Parallel()
	for file, api := range map[string]string{
		"testdata/gateway-api.txt": "sigs.k8s.io/gateway-api/apis/v1",
		"testdata/prometheus.txt":  "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1",
		"testdata/cluster-api.txt": "sigs.k8s.io/cluster-api/api/core/v1beta2",
	} {
		t.Run(api, func(t *testing.T) {
			crds := t.TempDir()
			harness.CRD2X(t, harness.Path("e2e"), "crd", api, "-o", crds)
			if *released != "" {
				harness.Write(t, ".", file, snapshot(names(t, *released, crds)))
			}
			now := names(t, harness.Binary(t), crds)
			for line := range strings.SplitSeq(strings.TrimSpace(harness.Read(t, file)), "\n") {
				path, all, _ := strings.Cut(line, " ")
				for name := range strings.SplitSeq(all, " ") {
					if !slices.Contains(now[path], name) {
						t.Errorf("%s is no longer a name of %s, which has %q", name, path, now[path])
					}
				}
			}
		})
	}
}
