package typegen

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/crd2x/crd2x/internal/lists"
	"github.com/crd2x/crd2x/internal/model"
	"github.com/crd2x/crd2x/internal/model/ident"
	"github.com/crd2x/crd2x/internal/words"
)

type constant struct{ name, typeName, literal, doc string }

// nameConstants gives every name of an enum its own constants, as the name that declares the type may change.
func (p *pkg) nameConstants() {
	var all []*constant
	for _, d := range p.declarations {
		if d.source == nil || len(d.source.Type.Enum) == 0 || d.isAlias && p.b.standIns[d.source] != conditionStatus {
			continue
		}
		values := constantValues(d.source.Type)
		texts := lists.Map(values, func(v model.EnumValue) string { return v.Value.Text() })
		suffixes := ident.GoWords(texts, func(word string) string { return word })
		for _, typeName := range slices.Concat([]string{d.named.Name}, d.aliases) {
			var block []*constant
			for i, v := range values {
				c := &constant{name: typeName + suffixes[i], typeName: typeName, literal: string(v.Value), doc: v.Description}
				if v.GoName != "" && !d.source.Derived && typeName == d.source.Name {
					c.name = words.Identifier(v.GoName)
				}
				if v.Value.IsString() {
					c.literal = strconv.Quote(texts[i])
				}
				block = append(block, c)
			}
			all = append(all, block...)
			if len(block) > 0 {
				d.constants = append(d.constants, block)
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *constant) int { return cmp.Compare(a.typeName, b.typeName) })
	p.names.ClaimAll(lists.Map(all, func(c *constant) *string { return &c.name }), "Value")
}

// constantValues lists the values of an enum that its Go type can hold.
func constantValues(t *model.Type) (values []model.EnumValue) {
	for _, v := range t.Enum {
		fits := false
		switch t.Kind {
		case model.String:
			fits = v.Value.IsString()
		case model.Integer:
			_, err := strconv.ParseInt(string(v.Value), 10, integerBits(t))
			fits = err == nil
		case model.Number:
			_, err := strconv.ParseFloat(string(v.Value), 64)
			fits = err == nil
		case model.Boolean:
			fits = v.Value == "true" || v.Value == "false"
		}
		if fits {
			values = append(values, v)
		}
	}
	return values
}
