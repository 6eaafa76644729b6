package diag

import "strings"

// Nearest returns the known word that word most likely misspells, or "" if none is close.
func Nearest(word string, known []string) string {
	const longest = 200 // the distance is quadratic in length
	if len(word) > longest {
		return ""
	}
	best, bestDistance := "", max(2, len(word)/3)+1
	for _, candidate := range known {
		if max(len(candidate)-len(word), len(word)-len(candidate)) > bestDistance {
			continue
		}
		d := distance(strings.ToLower(word), strings.ToLower(candidate))
		if d < len(word) && (d < bestDistance || d == bestDistance && best != "" && candidate < best) {
			best, bestDistance = candidate, d
		}
	}
	return best
}

// DidYouMean is a remedy for a misspelt word: the nearest known one, or else otherwise.
func DidYouMean(word string, known []string, otherwise string) string {
	if nearest := Nearest(word, known); nearest != "" {
		return `did you mean "` + nearest + `"?`
	}
	return otherwise
}

// distance counts the insertions, deletions, substitutions and swaps of neighbours between a and b.
func distance(a, b string) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			substitute := last[j-1]
			if a[i-1] != b[j-1] {
				substitute++
			}
			row[j] = min(substitute, last[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
		older, last, row = last, row, older
	}
	return last[len(b)]
}
