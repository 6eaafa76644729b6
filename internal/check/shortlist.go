package check

import (
	"fmt"
	"strings"
)

// ShortList joins items for a message. A long list ends in a count: "a, b, c, d, e and 4 more".
func ShortList(items []string) string {
	const shown = 5
	if len(items) > shown+1 {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:shown], ", "), len(items)-shown)
	}
	return strings.Join(items, ", ")
}
