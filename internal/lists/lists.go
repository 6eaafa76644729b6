// Package lists has what package slices lacks.
package lists

import "slices"

// Distinct drops repeats in place, keeping the order of first appearance.
func Distinct[T comparable](items []T) []T {
	seen := make(map[T]bool, len(items))
	return slices.DeleteFunc(items, func(item T) bool {
		repeated := seen[item]
		seen[item] = true
		return repeated
	})
}
