package defaulting

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/crd2x/crd2x/internal/api/goapi"
	"github.com/crd2x/crd2x/internal/api/schema"
)

// The IDs of Kubernetes' types that marshal themselves.
const (
	intOrString  = "k8s.io/apimachinery/pkg/util/intstr.IntOrString"
	quantity     = "k8s.io/apimachinery/pkg/api/resource.Quantity"
	rawExtension = "k8s.io/apimachinery/pkg/runtime.RawExtension"
	anyJSON      = "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1.JSON"
	duration     = schema.MetaV1 + ".Duration"
	metaTime     = schema.MetaV1 + ".Time"
	microTime    = schema.MetaV1 + ".MicroTime"
)

func zeroIsNull(t *goapi.Type) bool {
	named := t.Unalias().Named
	return named != nil && slices.Contains([]string{rawExtension, anyJSON, metaTime, microTime}, named.ID())
}

// ofKnown spells a value of one of the types above in its usual form, such as resource.MustParse("1Gi").
func (l *literal) ofKnown(value json.RawMessage, t *goapi.Type) (code string, isKnown bool, err error) {
	named := t.Unalias().Named
	if named == nil {
		return "", false, nil
	}
	text := string(value)
	isString := json.Unmarshal(value, &text) == nil
	switch named.ID() {
	case rawExtension, anyJSON:
		code = l.spell(t) + "{Raw: []byte(" + quote(string(value)) + ")}"
	case intOrString:
		if isString {
			return l.qualify(named.Package, "FromString") + "(" + strconv.Quote(text) + ")", true, nil
		}
		code, err = scalar(value, "int32")
		code = l.qualify(named.Package, "FromInt32") + "(" + code + ")"
	case quantity:
		if _, fault := resource.ParseQuantity(text); fault != nil {
			err = mismatch(value, "a quantity")
		}
		code = l.qualify(named.Package, "MustParse") + "(" + strconv.Quote(text) + ")"
	case duration:
		length, fault := time.ParseDuration(text)
		if fault != nil || !isString {
			err = mismatch(value, `a duration, such as "1m30s"`)
		}
		code = l.spell(t) + "{Duration: " + l.ofDuration(length) + "}"
	case metaTime, microTime:
		at, fault := time.Parse(time.RFC3339, text)
		if fault != nil {
			err = mismatch(value, "a time in RFC 3339")
		}
		at, pkg := at.UTC(), l.imports.Add("time", "")
		code = fmt.Sprintf("%s{Time: %s.Date(%d, %d, %d, %d, %d, %d, %d, %[2]s.UTC)}",
			l.spell(t), pkg, at.Year(), at.Month(), at.Day(), at.Hour(), at.Minute(), at.Second(), at.Nanosecond())
	default:
		return "", false, nil
	}
	return code, true, err
}

func (l *literal) ofDuration(length time.Duration) string {
	units := []struct {
		name   string
		length time.Duration
	}{{"Hour", time.Hour}, {"Minute", time.Minute}, {"Second", time.Second}, {"Millisecond", time.Millisecond}}
	for _, unit := range units {
		if length != 0 && length%unit.length == 0 {
			return fmt.Sprintf("%d * %s.%s", int64(length/unit.length), l.imports.Add("time", ""), unit.name)
		}
	}
	return strconv.FormatInt(int64(length), 10)
}
