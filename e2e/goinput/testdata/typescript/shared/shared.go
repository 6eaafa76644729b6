// Package shared has types for several versions.
package shared

// Common is what every spec has.
type Common struct {
	// Paused stops the controller.
	Paused bool   `json:"paused,omitempty"`
	Owner  string `json:"owner"`
}

// Unused is kept, since its package is an input.
type Unused struct {
	Note string `json:"note"`
}

// Helper is not for the wire.
type Helper struct{ Run func() }
