package gosource

import (
	"bytes"
	"cmp"
	"io"
	"regexp"
	"slices"
	"strconv"

	"golang.org/x/tools/go/packages"
	"sigs.k8s.io/controller-tools/pkg/genall"
	"sigs.k8s.io/controller-tools/pkg/loader"

	"github.com/crd2x/crd2x/internal/diag"
)

// File is what a generator of controller-tools wrote.
type File struct {
	// Package is set for Go code that belongs in a root's folder, Package.Dir.
	Package *loader.Package
	Name    string
	Data    []byte
}

// Run runs a generator of controller-tools in memory, and returns its files sorted by package and name. It takes the lock.
func (p *Program) Run(generator genall.Generator) ([]File, diag.List) {
	p.Lock()
	defer p.Unlock()
	return p.RunLocked(generator, p.Roots)
}

// RunLocked is Run on some of the roots, for a caller that holds the lock.
func (p *Program) RunLocked(generator genall.Generator, roots []*loader.Package) ([]File, diag.List) {
	var out memory
	diags := p.guard(func() error {
		return generator.Generate(&genall.GenerationContext{
			Collector: p.Collector, Roots: roots, Checker: p.Checker, OutputRule: &out, InputRule: genall.InputFromFileSystem,
		})
	})
	slices.SortStableFunc(out.files, func(a, b File) int {
		return cmp.Or(slices.Index(roots, a.Package)-slices.Index(roots, b.Package), cmp.Compare(a.Name, b.Name))
	})
	return out.files, diags
}

// guard runs code of controller-tools, which reports faults in three ways: it returns them, adds them to a package, or panics.
func (p *Program) guard(run func() error) (diags diag.List) {
	defer func() {
		cause := recover()
		for _, pkg := range p.Packages {
			diags.Add(TakeErrors(pkg)...)
		}
		if cause != nil && !diags.HasErrors() {
			diags.Add(diag.Errorf(p.firstPos(), "controller-tools cannot handle these packages: %v", cause).
				Fix("narrow the inputs to find the type that causes it, and report it"))
		}
		diags = diags.Sorted()
	}()
	if err := run(); err != nil {
		if list, ok := err.(loader.ErrList); ok && len(p.Roots) > 0 { //nolint:errorlint // AddError does not unwrap either
			p.Roots[0].AddError(list)
		} else {
			diags.Add(diag.Errorf(p.firstPos(), "%v", err).Fix("%s", remedyFor(err.Error())))
		}
	}
	return diags
}

func (p *Program) firstPos() diag.Pos {
	if len(p.Roots) == 0 {
		return diag.Pos{}
	}
	return diag.File(p.Roots[0].Dir)
}

// TakeErrors removes the errors that controller-tools has added to a package, and returns them.
// Type errors are left out: they come from packages that were not loaded, and loading has reported the real ones.
func TakeErrors(pkg *loader.Package) diag.List {
	var diags diag.List
	for _, err := range pkg.Errors {
		if err.Kind != packages.TypeError && err.Msg != "no such package located" { // as it says of import "C"
			message, remedy := explain(err.Msg)
			diags.Add(diag.Errorf(cmp.Or(ParsePos(err.Pos), diag.File(pkg.Dir)), "%s", message).Fix("%s", remedy))
		}
	}
	pkg.Errors = nil
	return diags
}

var position = regexp.MustCompile(`^(.+?):(\d+)(?::(\d+))?$`)

// ParsePos reads file:line:col as the go command writes it. It returns the zero Pos for anything else.
func ParsePos(text string) diag.Pos {
	found := position.FindStringSubmatch(text)
	if found == nil {
		return diag.Pos{}
	}
	line, _ := strconv.Atoi(found[2])
	col, _ := strconv.Atoi(found[3]) // 0 when there is none
	return diag.Pos{File: diag.Path(found[1]), Line: line, Col: col}
}

// memory is an output rule that keeps what is written.
type memory struct{ files []File }

func (m *memory) Open(pkg *loader.Package, name string) (io.WriteCloser, error) {
	return &openFile{into: m, file: File{Package: pkg, Name: name}}, nil
}

type openFile struct {
	bytes.Buffer
	into *memory
	file File
}

func (f *openFile) Close() error {
	f.file.Data = f.Bytes()
	f.into.files = append(f.into.files, f.file)
	return nil
}
