//go:build !unix

package output

func inheritOwner(string) {}
