package schema

// Constraints are a schema's validations beyond type, format, enum and required. An unset bound is "".
type Constraints struct {
	Minimum          Value `json:",omitempty"`
	Maximum          Value `json:",omitempty"`
	ExclusiveMinimum bool  `json:",omitempty"`
	ExclusiveMaximum bool  `json:",omitempty"`
	MultipleOf       Value `json:",omitempty"`
	MinLength        Value `json:",omitempty"`
	MaxLength        Value `json:",omitempty"`
	// Pattern is in Go's dialect, byte for byte as in the source.
	Pattern       string `json:",omitempty"`
	MinItems      Value  `json:",omitempty"`
	MaxItems      Value  `json:",omitempty"`
	UniqueItems   bool   `json:",omitempty"`
	MinProperties Value  `json:",omitempty"`
	MaxProperties Value  `json:",omitempty"`

	ListType    string   `json:",omitempty"`
	ListMapKeys []string `json:",omitempty"`
	MapType     string   `json:",omitempty"`
	Rules       []Rule   `json:",omitempty"`

	// The anyOf that merely spells out int-or-string is not kept here; SpellsIntOrString records it.
	AllOf             []*Check `json:",omitempty"`
	AnyOf             []*Check `json:",omitempty"`
	OneOf             []*Check `json:",omitempty"`
	Not               *Check   `json:",omitempty"`
	SpellsIntOrString bool     `json:",omitempty"`

	// Title and Example constrain nothing. They are kept so that a schema can be written out again.
	Title   string `json:",omitempty"`
	Example Value  `json:",omitempty"`
	// ExternalDocs constrains nothing either. It is an object with url and description.
	ExternalDocs Value `json:",omitempty"`
}

// Rule is a CEL rule of x-kubernetes-validations.
type Rule struct {
	Rule              string
	Message           string `json:",omitempty"`
	MessageExpression string `json:",omitempty"`
	Reason            string `json:",omitempty"`
	FieldPath         string `json:",omitempty"`
	OptionalOldSelf   bool   `json:",omitempty"`
	// SpellsOptionalOldSelf means that a marker gives OptionalOldSelf even though it is false.
	SpellsOptionalOldSelf bool `json:"-"`
}

// DeclaredOptionalOldSelf is the key as a CRD has it, or nil if it is left out.
func (r Rule) DeclaredOptionalOldSelf() *bool {
	if !r.OptionalOldSelf && !r.SpellsOptionalOldSelf {
		return nil
	}
	return &r.OptionalOldSelf
}

// Check is a schema under allOf, anyOf, oneOf or not. It tests a value and declares nothing.
type Check struct {
	// Type is a JSON Schema type, or "".
	Type       string            `json:",omitempty"`
	Format     string            `json:",omitempty"`
	Enum       []Value           `json:",omitempty"`
	Required   []string          `json:",omitempty"`
	Properties map[string]*Check `json:",omitempty"`
	Items      *Check            `json:",omitempty"`
	Constraints
}
