package scaffold

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/config/scaffold/calls"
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
	existing := slices.DeleteFunc(p.clientsets(), func(folder string) bool {
		return clientRoot(folder) != o.out && (o.settings.index("clientsetDir") < 0 || path.Join(folder, "../..") != o.out)
	})
	lacking := slices.DeleteFunc(clientParts(), func(part string) bool {
		return part == "clientset" && len(existing) > 0 || p.exists(path.Join(o.out, part)) || slices.Contains(o.parts, part) && (len(o.from) > 0 || len(existing) == 0)
	})
	if o.settings.index("without") >= 0 {
		lacking = append(lacking, "fake")
	}
	if len(lacking) > 0 {
		o.settings.set("without", "["+strings.Join(lacking, ", ")+"]")
	}
	if len(existing) == 0 && len(p.unapplied) > 0 { // a client that exists keeps its names
		o.settings.set("applyMarkers", "true")
	}
	if len(existing) > 0 && path.Dir(existing[0]) == o.out {
		o.settings.setText("clientsetDir", ".")
	}
	if len(existing) == 1 && path.Base(existing[0]) != "versioned" {
		o.settings.setText("clientsetName", path.Base(existing[0]))
	}
}

// movedClientPackage finds a committed package of typed clients that an output would no longer write, and the new
// package of the same version that it would write instead. Both are "" if there is none.
func (p *project) movedClientPackage(r result) (from, to string) {
	if r.target != "client" {
		return "", ""
	}
	var written []string
	for _, change := range r.changes {
		written = append(written, path.Dir(p.relative(change.Path)))
	}
	typed := regex(`\A(.*/typed)/[^/]+/([^/]+)\z`)
	for _, file := range p.generated["client-gen"] {
		old := typed.FindStringSubmatch(path.Dir(file))
		if old == nil || slices.Contains(written, old[0]) {
			continue
		}
		for _, folder := range written {
			if now := typed.FindStringSubmatch(folder); now != nil && slices.Equal(now[1:], old[1:]) && !p.exists(folder) {
				return old[0], folder
			}
		}
	}
	return "", ""
}

// partFolder is where a call of one of the client's generators writes, or "".
func (p *project) partFolder(call *calls.Call) string {
	f := parseFlags(call.Args)
	return cmp.Or(p.folderOfImport(f.value("output-pkg", "output-package", "p")), call.Path(f.value("output-dir")))
}

// placeClientset handles a clientset whose folder is not named "clientset". If the listers or informers lie beside that
// folder, only its name differs. Otherwise the folder is taken as the root of the whole client.
func (p *project) placeClientset(s *step, folder string) {
	for i, call := range p.calls {
		if part := generatorNamed(call.Program).part; part != "" && p.partFolder(&p.calls[i]) == path.Join(folder, "..", part) {
			s.settings.setText("clientsetDir", path.Base(folder))
			return
		}
	}
	s.out = folder
	s.settings.setText("clientsetDir", ".")
}
