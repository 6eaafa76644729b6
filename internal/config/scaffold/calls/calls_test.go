package calls

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestCallsOfATool(t *testing.T) {
	for name, test := range map[string]struct {
		files map[string]string
		// want has each call's lines, and its last argument as a path.
		want []string
	}{
		"variables and includes": {map[string]string{
			"Makefile":    "include mk/*.mk\r\nOUT ?= other\r\nall:\r\n\t@cd api && \\\r\n\t$(CONTROLLER_GEN) $(OUT)\r\n",
			"mk/tools.mk": "CONTROLLER_GEN = $(shell go env GOBIN)/x\nifeq ($(CI),)\nOUT := $(CURDIR)/crds\nelse\nOUT := ci\nendif\n",
		}, []string{"Makefile:4-5 crds"}},
		"spellings": {map[string]string{
			"Makefile": "all:\n\tgo run -mod mod sigs.k8s.io/controller-tools/cmd/controller-gen@v0.19.0 a\n\t$(GO) tool controller-gen b\n\tbin/controller-gen-v0.19.0 c\n\tgo install x/controller-gen@v1\n",
		}, []string{"Makefile:2 a", "Makefile:3 b", "Makefile:4 c"}},
		"macros and loops": {map[string]string{
			"Makefile": "define gen\ncontroller-gen $(1)\nendef\nall: X = b\nall:\n\tfor d in a $(X); do $(call gen,$$d); done\n",
		}, []string{"Makefile:6 a", "Makefile:6 b"}},
		"scripts": {map[string]string{
			"Makefile":     "all:\n\tbash build/gen.sh $(CONTROLLER_GEN)\n",
			"build/gen.sh": "ROOT=$(cd \"$(dirname \"${BASH_SOURCE[0]}\")/..\" && pwd)\n. \"$ROOT/build/lib.sh\"\ncd /tmp\ngen \"$1\" \"${OUT:-$ROOT/crds}\"\ngen \"$1\" \"$(mktemp -d)\"\n",
			"build/lib.sh": "gen() {\n  \"$@\"\n}\n",
		}, []string{"build/lib.sh:2 crds", "build/lib.sh:2 "}},
		"go:generate": {map[string]string{
			"api/gen.go": "package api\n//go:generate -command gen go tool controller-gen\n//go:generate gen \"../my crds\"\n",
		}, []string{"api/gen.go:3 my crds"}},
		"recursion ends": {map[string]string{
			"Makefile": "A = $(A)\ninclude Makefile\nall:\n\t./a.sh $(A)\n",
			"a.sh":     "controller-gen a\n./a.sh\n",
		}, []string{"a.sh:1 a"}},
	} {
		t.Run(name, func(t *testing.T) {
			files := fstest.MapFS{}
			for file, text := range test.files {
				files[file] = &fstest.MapFile{Data: []byte(text)}
			}
			r := Reader{Files: files, Tools: []string{"controller-gen"}}
			r.Makefile(".")
			r.GoGenerate("api/gen.go")
			var got []string
			for _, call := range r.Calls {
				if call.Program == "controller-gen" {
					got = append(got, call.Lines.String()+" "+call.Path(call.Args[len(call.Args)-1]))
				}
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("got %q, want %q; unread: %s", got, test.want, strings.Join(r.Unread, "; "))
			}
		})
	}
}
