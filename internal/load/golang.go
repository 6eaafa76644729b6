package load

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/gosource"
	"github.com/crd2x/crd2x/internal/load/golang"
	"github.com/crd2x/crd2x/internal/load/schema"
	"github.com/crd2x/crd2x/internal/option"
)

// GoRequest names Go packages for Session.Go.
type GoRequest = golang.Request

// goLoad is one load of Go packages.
type goLoad struct {
	program *gosource.Program
	diags   diag.List
	// packages are made for the first output that needs them.
	packages    []*schema.Package
	schemaDiags diag.List
}

// Go loads Go packages, or takes them from an earlier request. The program is nil if there are errors.
func (s *Session) Go(request GoRequest) (*gosource.Program, diag.List) {
	loaded := s.goLoad(request)
	return loaded.program, loaded.diags
}

func (s *Session) goLoad(request GoRequest) *goLoad {
	request.Patterns = slices.Compact(slices.Sorted(slices.Values(request.Patterns)))
	key := fmt.Sprintf("%q %q %q %t", request.Dir, request.Patterns, request.Tags, request.AsControllerGen)
	if loaded := s.goLoads[key]; loaded != nil {
		return loaded
	}
	program, diags := golang.Load(request)
	loaded := &goLoad{diags: diags}
	if program != nil {
		s.Files = append(s.Files, program.Sources...)
		s.Dirs = append(s.Dirs, sourceDirs(request, program.Sources)...)
	}
	if !diags.HasErrors() {
		loaded.program = program
	}
	if s.goLoads == nil {
		s.goLoads = map[string]*goLoad{}
	}
	s.goLoads[key] = loaded
	return loaded
}

func (s *Session) loadGo(request Request, patterns []Input, result *Result) diag.List {
	goRequest := GoRequest{Dir: request.Dir, Tags: request.Tags, Pos: patterns[0].Pos}
	for _, pattern := range patterns {
		goRequest.Patterns = append(goRequest.Patterns, pattern.Text)
	}
	loaded := s.goLoad(goRequest)
	result.Go = loaded.program
	if loaded.program == nil || !request.Schemas {
		return loaded.diags
	}
	if loaded.packages == nil {
		loaded.packages, loaded.schemaDiags = golang.Schemas(loaded.program)
	}
	result.Packages = append(result.Packages, loaded.packages...)
	diags := slices.Concat(loaded.diags, loaded.schemaDiags)
	if len(result.Packages) == 0 {
		diags.Add(diag.Errorf(goRequest.Pos, "there are no API types in %s", strings.Join(goRequest.Patterns, " ")).
			Fix("name packages with a +groupName and structs that embed metav1.TypeMeta and metav1.ObjectMeta, or with structs that have json tags"))
	}
	return diags
}

// sourceDirs lists the folders of the sources, and those above them in which a new package would match a pattern.
func sourceDirs(request GoRequest, sources []string) []string {
	var dirs []string
	for _, name := range sources {
		dirs = append(dirs, filepath.Dir(name))
	}
	dirs = slices.Compact(dirs)
	for _, pattern := range request.Patterns {
		folder, isWild := strings.CutSuffix(pattern, "/...")
		if top, err := filepath.Abs(option.Resolve(request.Dir, folder)); isWild && err == nil {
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
