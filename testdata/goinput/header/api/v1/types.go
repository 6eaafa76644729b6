// +kubebuilder:object:generate=true
package v1

type Span[T any] struct {
	Low  T
	High *T
}

type Limits struct {
	Names Span[[]string]
}

type Tags []string
