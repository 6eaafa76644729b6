package golang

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

// toolFile is what a generator of controller-tools wrote.
type toolFile struct {
	name string
	data []byte
}

// run runs a generator of controller-tools in memory, and returns its files sorted by name.
func (p *Program) run(generator genall.Generator) ([]toolFile, diag.List) {
	var out memoryOutput
	diags := p.catchErrors(func() error {
		return generator.Generate(&genall.GenerationContext{
			Collector: p.collector, Roots: p.roots, Checker: p.checker, OutputRule: &out, InputRule: genall.InputFromFileSystem,
		})
	})
	slices.SortStableFunc(out.files, func(a, b toolFile) int { return cmp.Compare(a.name, b.name) })
	return out.files, diags
}

// catchErrors runs code of controller-tools, which reports faults in three ways: it returns them, adds them to a package, or panics.
func (p *Program) catchErrors(run func() error) (diags diag.List) {
	defer func() {
		cause := recover()
		for _, pkg := range p.packages {
			diags.Add(takeErrors(pkg)...)
		}
		if cause != nil && !diags.HasErrors() {
			diags.Add(diag.Errorf(p.firstPos(), "controller-tools cannot handle these packages: %v", cause).As("internal").
				Fix("narrow the inputs to find the type that causes it, and report it"))
		}
		diags = diags.Sorted()
	}()
	if err := run(); err != nil {
		if list, ok := err.(loader.ErrList); ok && len(p.roots) > 0 { //nolint:errorlint // AddError does not unwrap either
			p.roots[0].AddError(list)
		} else {
			diags.Add(toolError(p.firstPos(), err.Error()))
		}
	}
	return diags
}

func (p *Program) firstPos() diag.Pos {
	if len(p.roots) == 0 {
		return diag.Pos{}
	}
	return diag.File(p.roots[0].Dir)
}

// takeErrors removes the errors that controller-tools has added to a package, and returns them.
// Type errors are left out: they come from packages that were not loaded, and loading has reported the real ones.
func takeErrors(pkg *loader.Package) diag.List {
	var diags diag.List
	for _, err := range pkg.Errors {
		if err.Kind != packages.TypeError && err.Msg != "no such package located" { // as it says of import "C"
			pos := cmp.Or(parsePos(err.Pos), diag.File(pkg.Dir))
			// The first error in a marker's arguments is the cause of the others.
			if pos.Line == 0 || !slices.ContainsFunc(diags, func(d diag.Diagnostic) bool { return d.Pos == pos }) {
				diags.Add(toolError(pos, err.Msg))
			}
		}
	}
	pkg.Errors = nil
	return diags
}

var position = regexp.MustCompile(`^(.+?):(\d+)(?::(\d+))?$`)

// parsePos reads file:line:col as the go command writes it. It returns the zero Pos for anything else.
func parsePos(text string) diag.Pos {
	found := position.FindStringSubmatch(text)
	if found == nil {
		return diag.Pos{}
	}
	line, _ := strconv.Atoi(found[2])
	col, _ := strconv.Atoi(found[3]) // 0 when there is none
	return diag.Pos{File: diag.Path(found[1]), Line: line, Col: col}
}

// memoryOutput is an output rule that keeps what is written.
type memoryOutput struct{ files []toolFile }

func (m *memoryOutput) Open(_ *loader.Package, name string) (io.WriteCloser, error) {
	return &openFile{into: m, file: toolFile{name: name}}, nil
}

type openFile struct {
	bytes.Buffer
	into *memoryOutput
	file toolFile
}

func (f *openFile) Close() error {
	f.file.data = f.Bytes()
	f.into.files = append(f.into.files, f.file)
	return nil
}
