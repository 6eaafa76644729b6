//go:build sails

package v1

// Sail is declared only under a build tag.
type Sail struct {
	Cloth string `json:"cloth"`
}
