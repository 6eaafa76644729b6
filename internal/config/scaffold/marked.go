package scaffold

import (
	"path"
	"slices"
	"strings"
)

// packagesFor lists the packages that a target has something to do in.
func (p *project) packagesFor(target string) []string {
	switch target {
	case "deepcopy":
		return sortedUnion(p.apis, p.deepCopy)
	case "conversion":
		return p.converted
	case "defaults":
		return p.defaulted
	case "openapi":
		return p.described
	case "rbac":
		return p.rbac
	case "webhook":
		return p.webhook
	}
	return p.apis
}

// versions lists the API packages that are no internal version.
func (s *survey) versions() []string {
	return slices.DeleteFunc(sortedUnion(s.apis), func(folder string) bool {
		return !slices.Contains(s.kubebuilder, folder) && !regex(`^v\d`).MatchString(path.Base(folder))
	})
}

// isInternalVersion reports whether a folder is the package above a group's versions. That package may have +genclient,
// but no server serves it.
func (s *survey) isInternalVersion(folder string) bool {
	versions := s.versions()
	return !slices.Contains(versions, folder) && slices.ContainsFunc(versions, func(version string) bool { return path.Dir(version) == folder })
}

// generatedBy lists the files of a target, and of the program of code-generator that it is named after.
func (s *survey) generatedBy(target string) []string {
	program := target + "-gen"
	if target == "defaults" {
		program = "defaulter-gen"
	}
	return slices.Concat(s.generated[program], s.generated["crd2x "+target])
}

// generatedOpenAPI lists the committed files of definitions.
func (s *survey) generatedOpenAPI() []string {
	return slices.DeleteFunc(s.generatedBy("openapi"), func(name string) bool { return !strings.Contains(s.read(name), "\nfunc GetOpenAPIDefinitions(") })
}
