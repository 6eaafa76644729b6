package golang

import (
	"encoding/json"
	"go/constant"
	"go/types"
	"strconv"
	"strings"

	crdmarkers "sigs.k8s.io/controller-tools/pkg/crd/markers"
	"sigs.k8s.io/controller-tools/pkg/markers"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
)

// defaults reads the markers of a field or type that home declares.
func (v *viewer) defaults(home *types.Package, tags goapi.Tags, values markers.MarkerValues) goapi.Defaults {
	found := goapi.Defaults{Nullable: values.Get("nullable") != nil, Schemaless: values.Get(crdmarkers.SchemalessName) != nil}
	all := values["kubebuilder:default"]
	for _, tag := range tags {
		switch {
		case tag.Name == "default" && tag.Value != "":
			found.Tag = v.defaultTag(home, tag)
		case strings.HasPrefix(tag.Name, "kubebuilder:default") && len(all) > 0:
			marker, _ := all[len(all)-1].(crdmarkers.Default)
			text, _ := json.Marshal(marker.Value) // a marker holds only what JSON can
			found.Schema = &goapi.Default{JSON: string(text), Pos: tag.Pos}
		}
	}
	return found
}

func (v *viewer) defaultTag(home *types.Package, tag goapi.Tag) *goapi.Default {
	name, isRef := strings.CutPrefix(tag.Word(), "ref(")
	name, isClosed := strings.CutSuffix(name, ")")
	if !isRef || !isClosed {
		return &goapi.Default{JSON: tag.Value, Pos: tag.Pos}
	}
	importPath := home.Path()
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		importPath, name = name[:dot], name[dot+1:]
	}
	found := &goapi.Default{Ref: &goapi.Symbol{Package: &goapi.Package{Path: importPath}, Name: name}, Pos: tag.Pos}
	pkg := v.program.packages[importPath]
	if pkg == nil {
		return found
	}
	found.Ref.Package = v.packageOf(pkg.Types)
	object := pkg.Types.Scope().Lookup(name)
	if object == nil {
		found.Ref.Missing = v.program.IsRoot(pkg) // other packages are parsed only in part
		return found
	}
	basic, isBasic := object.Type().(*types.Basic)
	found.Ref.Type, found.Ref.Untyped = types.TypeString(object.Type(), nil), isBasic && basic.Info()&types.IsUntyped != 0
	switch object := object.(type) {
	case *types.Const:
		found.JSON = constantJSON(object.Val())
	case *types.Var:
	default:
		found.Ref.Missing = true
	}
	return found
}

func constantJSON(value constant.Value) string {
	switch value.Kind() {
	case constant.String:
		return string(schema.StringValue(constant.StringVal(value)))
	case constant.Bool, constant.Int:
		return value.ExactString()
	case constant.Float:
		number, _ := constant.Float64Val(value)
		return strconv.FormatFloat(number, 'g', -1, 64)
	default:
		return ""
	}
}
