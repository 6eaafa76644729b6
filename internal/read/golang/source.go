package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sigs.k8s.io/controller-tools/pkg/loader"
	"sigs.k8s.io/controller-tools/pkg/markers"
	"sigs.k8s.io/controller-tools/pkg/rbac"
	"sigs.k8s.io/controller-tools/pkg/webhook"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/diag"
)

// Source describes the user's own packages.
func (p *Program) Source() *goapi.Source {
	source := &goapi.Source{UnreadFolders: p.unreadFolders()}
	for _, path := range slices.Sorted(maps.Keys(p.packages)) {
		if pkg := p.packages[path]; p.IsOwn(pkg) {
			source.Declarations = append(source.Declarations, p.declarations(pkg)...)
			for _, file := range pkg.Syntax {
				source.BlockMarkers = append(source.BlockMarkers, p.blockMarkers(file)...)
			}
		}
	}
	eachMarker(p, rbac.RuleDefinition, func(rule rbac.Rule, pos diag.Pos) {
		source.ResourceUses = append(source.ResourceUses, goapi.ResourceUse{Groups: rule.Groups, Resources: rule.Resources, Pos: pos})
	})
	eachMarker(p, webhook.ConfigDefinition, func(hook webhook.Config, pos diag.Pos) {
		source.ResourceUses = append(source.ResourceUses, goapi.ResourceUse{Groups: hook.Groups, Versions: hook.Versions, Resources: hook.Resources, Pos: pos})
	})
	return source
}

func (p *Program) unreadFolders() (names []string) {
	for _, root := range p.roots {
		if _, version := p.GroupVersion(root); version == "" {
			continue
		}
		parent := filepath.Dir(root.Dir)
		entries, _ := os.ReadDir(parent) // what cannot be listed holds no package
		for _, entry := range entries {
			if entry.IsDir() && !slices.ContainsFunc(p.roots, func(other *loader.Package) bool { return other.Dir == filepath.Join(parent, entry.Name()) }) {
				names = append(names, entry.Name())
			}
		}
	}
	return names
}

func (p *Program) declarations(pkg *loader.Package) (all []goapi.Declaration) {
	markersOf := func(node ast.Node, target markers.TargetType) (found []goapi.Marker) {
		for _, marker := range p.indexOf(pkg.Types).comments[node] {
			found = append(found, goapi.Marker{Name: marker.Name(), Text: marker.Text, Known: p.collector.Lookup(marker.Text, target) != nil, Pos: p.Pos(marker.Pos)})
		}
		return found
	}
	loader.EachType(pkg, func(_ *ast.File, _ *ast.GenDecl, spec *ast.TypeSpec) {
		owner := p.Pos(spec.Name.Pos())
		all = append(all, goapi.Declaration{Name: spec.Name.Name, Type: owner, Pos: owner, Markers: markersOf(spec, markers.DescribesType)})
		for node := range ast.Preorder(spec.Type) {
			syntax, ok := node.(*ast.StructType)
			if !ok {
				continue
			}
			for _, field := range syntax.Fields.List {
				d := goapi.Declaration{
					Name: types.ExprString(field.Type), Type: owner, Pos: p.Pos(field.Pos()), Markers: markersOf(field, markers.DescribesField),
					RawTag: string(loader.ParseAstTag(field.Tag)), Embedded: len(field.Names) == 0, Exported: true,
				}
				if !d.Embedded {
					d.Name, d.Exported = field.Names[0].Name, field.Names[0].IsExported()
				}
				if t := pkg.TypesInfo.TypeOf(field.Type); t != nil {
					d.Quotable = isQuotable(t) || isPlainString(t)
				}
				all = append(all, d)
			}
		}
	})
	return all
}

// blockMarkers lists the known markers inside /* */ comments, where controller-tools ignores them. Away from a type or
// field only kubebuilder's markers are listed, since code-generator does read its tags there.
func (p *Program) blockMarkers(file *ast.File) (found []goapi.Marker) {
	places := placesOf(file)
	for _, group := range file.Comments {
		for _, comment := range group.List {
			if !isBlock(comment) {
				continue
			}
			offset := 0
			for line := range strings.Lines(comment.Text) {
				marker := Marker{Text: strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(strings.TrimLeft(strings.TrimPrefix(line, "/*"), " \t*")), "*/"))}
				if strings.HasPrefix(marker.Text, "+") && p.lookUpMarker(marker.Text) != nil && (places[group].Node != nil || strings.HasPrefix(marker.Text, "+kubebuilder:")) {
					found = append(found, goapi.Marker{Name: marker.Name(), Text: marker.Text, Pos: p.Pos(comment.Pos() + token.Pos(offset+strings.Index(line, "+")))})
				}
				offset += len(line)
			}
		}
	}
	return found
}
