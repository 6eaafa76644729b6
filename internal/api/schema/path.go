package schema

import (
	"regexp"
	"strings"
)

// PackagePath is the Path of the package of a group and version.
func PackagePath(group, version string) string {
	if group == "" {
		group = "core"
	}
	return SafeSegment(group) + "/" + SafeSegment(version)
}

var (
	unsafeInSegment = regexp.MustCompile(`[\x00-\x1f\x7f<>:"/\\|?*]|[. ]$`)
	windowsDevice   = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(\.|$)`)
)

// SafeSegment turns a name into a file or folder name that every OS allows. Most names come back unchanged.
func SafeSegment(name string) string {
	if name == "" {
		return "_"
	}
	name = unsafeInSegment.ReplaceAllString(name, "_")
	if windowsDevice.MatchString(name) { // Windows reserves aux.example.com as well as aux
		stem, _, _ := strings.Cut(name, ".")
		return stem + "_" + name[len(stem):]
	}
	return name
}
