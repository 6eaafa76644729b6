package source

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/source/kustomize"
	"github.com/crd2x/crd2x/internal/source/origin"
)

// isNamedWithItsFiles reports whether the inputs also name a resource beside the kustomization, as when a shell expands
// crds/*.yaml. The kustomization is then not built, so that those files are not read twice.
func (d *discoverer) isNamedWithItsFiles(kustomization string) bool {
	file := RealPath(kustomization)
	return slices.ContainsFunc(kustomize.References(file, func(name string) bool { return name == file }), func(reference kustomize.Reference) bool {
		isSibling := reference.IsResource && filepath.Dir(reference.Path) == filepath.Dir(file) && IsDocument(reference.Path)
		return isSibling && slices.ContainsFunc(d.inputs, func(input Input) bool { return RealPath(Resolve(d.dir, input.Text)) == reference.Path })
	})
}

// refersInto reports whether a kustomization names a file at or below a folder. Both are real paths.
func refersInto(kustomization, folder string) bool {
	return slices.ContainsFunc(kustomize.References(kustomization, func(string) bool { return true }), func(reference kustomize.Reference) bool {
		_, isBelow := Below(folder, RealPath(reference.Path))
		return isBelow && !reference.IsRepository
	})
}

func (b Builder) kustomization(name string) (built Built, diags diag.List) {
	file := filepath.Join(RealPath(filepath.Dir(name)), filepath.Base(name))
	isPending := func(name string) bool { return b.Pending[RealPath(name)] != nil }
	leftCheckout := false
	read := func(name string) ([]byte, error) {
		if isPending(name) {
			return b.Pending[RealPath(name)], nil
		}
		if !b.mayRead(name) && !isInClone(name) { // References knows only the usual keys
			leftCheckout = true
			return nil, os.ErrPermission
		}
		return ReadRegularFile(name)
	}
	maker, references := origin.File{Name: diag.Path(name), Path: name}, kustomize.References(file, b.mayRead)
	var sources []origin.File
	for _, reference := range references {
		if b.Checkout != nil && (reference.IsRepository || !b.mayRead(reference.Path)) {
			diags.Add(leavesRepository(referencePos(reference)))
			continue
		}
		if reference.IsRepository {
			continue
		}
		data, err := read(reference.Path)
		source := origin.File{Name: diag.Path(reference.Path), Path: reference.Path, Data: data}
		switch {
		case isPending(reference.Path):
			source.Path = ""
		case !b.isOutput(reference.Path) && !IsFolder(reference.Path):
			built.Files = append(built.Files, reference.Path)
		}
		if err == nil && reference.IsResource {
			sources = append(sources, source)
		}
		if reference.IsResource && source.Path != "" && (!Exists(reference.Path) || len(b.Pending) > 0 && b.isOutput(reference.Path) && b.writesBeside(reference.Path)) {
			diags.Add(diag.Errorf(referencePos(reference), "the resource %s does not exist, or is no longer generated", source.Name).As("unbuilt-kustomization").
				Fix("correct the path; if an output writes the file, give that output only its own inputs, without this kustomization"))
		}
	}
	if diags != nil {
		return built, diags
	}
	built.keepTexts(sources)
	texts, err := kustomize.Build(file, read, isPending)
	if leftCheckout {
		return built, diag.List{leavesRepository(diag.Pos{File: maker.Name})}
	}
	if err != nil {
		return built, diag.List{kustomizeFault(maker, references, err)}
	}
	index := origin.NewIndex(sources)
	for _, text := range texts {
		from, trace := index.Trace(text, maker)
		if from.Path != "" && b.isOutput(from.Path) {
			built.SkippedOutputs = true
			continue
		}
		built.Documents = append(built.Documents, Document{Name: from.Name, Origin: trace, text: text})
	}
	return built, nil
}

func leavesRepository(pos diag.Pos) diag.Diagnostic {
	return diag.Errorf(pos, "the kustomization refers to a file outside its repository").As("unreadable-remote").
		Fix("name a kustomization whose files are all in the repository")
}

func (b Builder) mayRead(name string) bool { return b.Checkout == nil || b.Checkout.Holds(name) }

// isInClone recognises the files of a remote base, which kustomize itself keeps from leaving their repository.
func isInClone(name string) bool {
	below, isBelow := Below(RealPath(os.TempDir()), RealPath(name))
	return isBelow && strings.HasPrefix(below, "kustomize-")
}

// writesBeside reports whether the run has new files for the folder of a file.
func (b Builder) writesBeside(name string) bool {
	dir := filepath.Dir(RealPath(name))
	for pending := range b.Pending {
		if filepath.Dir(pending) == dir {
			return true
		}
	}
	return false
}

func referencePos(reference kustomize.Reference) diag.Pos {
	return diag.Pos{File: diag.Path(reference.File), Line: reference.Line, Col: reference.Col}
}

var (
	cloneFolder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[^\s'"]*kustomize-\d+`) })
	faultyYAML  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`yaml: line (\d+).* in File: (\S+)`) })
)

// kustomizeFault places the library's error in the file that it could not parse, or else at the last path that it quotes.
func kustomizeFault(maker origin.File, references []kustomize.Reference, err error) diag.Diagnostic {
	pos, message := diag.Pos{File: maker.Name}, strings.Join(strings.Fields(err.Error()), " ")
	syntax, last := faultyYAML().FindStringSubmatch(message), -1
	for _, reference := range references {
		if syntax != nil && strings.HasSuffix(reference.Path, string(filepath.Separator)+filepath.Clean(syntax[2])) {
			pos = diag.File(reference.Path)
			pos.Line, _ = strconv.Atoi(syntax[1]) // these are digits
			break
		}
		if at := strings.LastIndex(message, filepath.Base(reference.Path)); at > last && reference.File != "" && IsDocument(reference.Path) {
			pos, last = referencePos(reference), at
		}
	}
	message = strings.ReplaceAll(message, RealPath(".")+string(filepath.Separator), "")
	message = cloneFolder().ReplaceAllString(message, "<remote base>")
	remedy := "correct it; if it needs plugins or helmCharts, pipe `kustomize build` in as the input -"
	if strings.Contains(message, "://") {
		remedy = "check the addresses of its remote resources, and the network; or " + remedy
	}
	return diag.Errorf(pos, "cannot build the kustomization: %s", message).As("unbuilt-kustomization").Fix("%s", remedy)
}
