package scaffold

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

func clientParts() []string {
	return []string{"clientset", "listers", "informers", "applyconfiguration"}
}

// clientsets lists the folders of the committed clientsets.
func (s *survey) clientsets() (folders []string) {
	for _, name := range s.generatedBy("client") {
		if path.Base(name) == "clientset.go" {
			folders = append(folders, path.Dir(name))
		}
	}
	return folders
}

// clientRoot is the folder that holds a clientset and its other parts.
func clientRoot(clientset string) string {
	if path.Base(path.Dir(clientset)) == "clientset" {
		return path.Join(clientset, "../..")
	}
	return path.Dir(clientset)
}

// completeClient asks for the parts that the project has, or else for those that its calls write.
func (p *project) completeClient(o *output) {
	if len(o.parts) == 0 { // controller-gen's apply configurations, beside the types
		if o.settings.index("header") < 0 {
			o.settings = append(p.usualLicence(), o.settings...)
		}
		return
	}
	existing := slices.DeleteFunc(p.clientsets(), func(folder string) bool { return clientRoot(folder) != o.out })
	lacking := slices.DeleteFunc(clientParts(), func(part string) bool {
		return p.exists(path.Join(o.out, part)) || slices.Contains(o.parts, part) && (len(o.from) > 0 || len(existing) == 0)
	})
	if o.settings.index("without") >= 0 {
		lacking = append(lacking, "fake")
	}
	if len(lacking) > 0 {
		o.settings.set("without", "["+strings.Join(lacking, ", ")+"]")
	}
	switch {
	case len(existing) == 0:
		if len(p.unapplied) > 0 { // a client that exists keeps its names
			o.settings.set("applyMarkers", "true")
		}
	case path.Base(path.Dir(existing[0])) != "clientset":
		o.obstacle = "the clientset is in " + strconv.Quote(existing[0]) + ", and crd2x writes it to OUT/clientset/NAME, so imports would change."
	case len(existing) == 1 && path.Base(existing[0]) != "versioned":
		o.settings.text("clientsetName", path.Base(existing[0]))
	}
}
