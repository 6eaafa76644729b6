package read

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/api"
	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/read/golang"
	"github.com/crd2x/crd2x/internal/source"
)

// goLoad is one load of Go packages. After errors it has only files and dirs.
type goLoad struct {
	program     *golang.Program
	files, dirs []string
	packages    []*schema.Package
	crds        []*api.CRD
	view        *goapi.Program
	code        *goapi.Code
	webhooks    api.Objects
	diags       diag.List
}

func (s *Session) loadGo(request golang.Request) *goLoad {
	request.Patterns = slices.Compact(slices.Sorted(slices.Values(request.Patterns)))
	key := fmt.Sprintf("%q %q %q %q %t %t", request.Dir, request.Patterns, slices.Sorted(maps.Keys(request.Peers)), request.Tags, request.AsControllerGen, request.OpenAPI)
	if loaded := s.goLoads[key]; loaded != nil {
		return loaded
	}
	loaded := &goLoad{}
	s.goLoads[key] = loaded
	loaded.program, loaded.diags = golang.Load(request)
	if loaded.program != nil {
		loaded.files, loaded.dirs = loaded.program.Sources, sourceDirs(request, loaded.program.Sources)
	}
	if !loaded.diags.HasErrors() {
		loaded.packages, loaded.crds = loaded.program.Schemas()
		loaded.view, loaded.webhooks = loaded.program.View(), loaded.program.Webhooks()
	}
	return loaded
}

func (s *Session) addGo(snapshot *api.Snapshot, request Request, patterns []source.Input) diag.List {
	goRequest := golang.Request{Dir: request.Dir, Tags: request.Tags, Pos: patterns[0].Pos, AsControllerGen: request.AsControllerGen}
	goRequest.OpenAPI = s.LoadOpenAPI || request.Wants.OpenAPI
	for _, pattern := range patterns {
		goRequest.Patterns = append(goRequest.Patterns, pattern.Text)
	}
	loaded := s.loadGo(goRequest)
	snapshot.Files, snapshot.Dirs = append(snapshot.Files, loaded.files...), append(snapshot.Dirs, loaded.dirs...)
	if loaded.program != nil {
		snapshot.Ignores = slices.Concat(snapshot.Ignores, loaded.program.Ignores)
	}
	if loaded.diags.HasErrors() {
		return loaded.diags
	}
	if request.Wants.Lint {
		snapshot.GoSource = loaded.program.Source()
	}
	snapshot.Packages, snapshot.CRDs = append(snapshot.Packages, loaded.packages...), append(snapshot.CRDs, loaded.crds...)
	snapshot.Go, snapshot.Webhooks = loaded.view, loaded.webhooks
	if name := request.Wants.RoleName; name != "" {
		snapshot.Roles = loaded.program.Roles(name)
	}
	if request.Wants.OpenAPI {
		snapshot.OpenAPI = loaded.program.OpenAPI()
	}
	var faults diag.List
	if options := request.Wants.SchemaPatch; options != nil {
		snapshot.PatchedCRDs, faults = loaded.program.PatchSchemas(*options)
	}
	if request.Wants.GoCode {
		faults.Add(s.addGoCode(snapshot, goRequest, loaded, request.Wants.Peers)...)
	}
	return slices.Concat(loaded.diags, faults)
}

// sourceDirs lists the folders of the sources, and those above them in which a new package would match a pattern.
func sourceDirs(request golang.Request, sources []string) []string {
	var dirs []string
	for _, name := range sources {
		dirs = append(dirs, filepath.Dir(name))
	}
	dirs = slices.Compact(dirs)
	for _, pattern := range request.Patterns {
		folder, isWild := strings.CutSuffix(pattern, "/...")
		if top, err := filepath.Abs(source.Resolve(request.Dir, folder)); isWild && err == nil {
			for _, dir := range dirs {
				for strings.HasPrefix(dir, top+string(filepath.Separator)) {
					dir = filepath.Dir(dir)
					dirs = append(dirs, dir)
				}
			}
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}
