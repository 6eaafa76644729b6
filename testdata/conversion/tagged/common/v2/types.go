// Package v2 has types that the API uses, and no generated conversions.
package v2

type Port struct {
	Name   string
	Number int32
}

type Address struct {
	Host string
}
