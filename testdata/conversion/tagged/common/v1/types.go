// Package v1 has types that the API uses, and no generated conversions.
package v1

type Port struct {
	Name   string
	Number int32
}

type Address struct {
	Host string
}
