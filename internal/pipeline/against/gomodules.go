package against

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/crd2x/crd2x/internal/source"
	"github.com/crd2x/crd2x/internal/source/git"
	"github.com/crd2x/crd2x/internal/source/gomod"
)

// repairModules rewrites the folders in go.mod and go.work files, so that they still resolve from the copy. dir is the
// folder of the work tree in which the go command would run.
func repairModules(c *git.Copy, dir string) error {
	for _, file := range c.Files {
		name := filepath.Join(c.Dir, filepath.FromSlash(file.Path))
		// vendor/modules.txt must agree with the replace lines, whose folders are then not read.
		isVendored := func() bool { return source.Exists(filepath.Join(filepath.Dir(name), "vendor", "modules.txt")) }
		if base := path.Base(file.Path); (base == "go.mod" || base == "go.work") && !file.IsLink && !isVendored() {
			if err := copyModuleFile(c, name, name); err != nil {
				return err
			}
		}
	}
	// A go.work is often left out of commits, or lies above the repository.
	workspace := filepath.Join(gomod.CommandDir(dir), "go.work")
	committed := filepath.Join(gomod.CommandDir(c.Counterpart(dir)), "go.work")
	if _, isInCopy := source.Below(c.Dir, committed); isInCopy && source.Exists(committed) || !filepath.IsAbs(workspace) || !source.Exists(workspace) {
		return nil
	}
	to := c.Counterpart(workspace)
	if to == workspace {
		to = filepath.Join(filepath.Dir(c.Dir), "go.work")
	}
	if sums, err := os.ReadFile(workspace + ".sum"); err == nil {
		if err := c.Write(to+".sum", bytes.NewReader(sums)); err != nil {
			return err
		}
	}
	return copyModuleFile(c, workspace, to)
}

// copyModuleFile writes a go.mod or go.work with its folders made absolute. The go command reports one that does not parse.
func copyModuleFile(c *git.Copy, from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	var syntax *modfile.FileSyntax
	var replaces []*modfile.Replace
	retarget := func(line *modfile.Line, folder string) string {
		folder = c.Retarget(filepath.Dir(from), folder)
		line.Token[len(line.Token)-1] = modfile.AutoQuote(folder)
		return folder
	}
	if strings.HasSuffix(from, ".mod") {
		if file, err := modfile.Parse(from, data, nil); err == nil {
			syntax, replaces = file.Syntax, file.Replace
		}
	} else if file, err := modfile.ParseWork(from, data, nil); err == nil {
		syntax, replaces = file.Syntax, file.Replace
		for _, use := range file.Use {
			if folder := retarget(use.Syntax, use.Path); !source.Exists(filepath.Join(folder, "go.mod")) {
				_ = file.DropUse(use.Path) // the module is newer than the commit, and this cannot fail
			}
		}
		file.Cleanup()
	}
	if syntax == nil {
		return nil
	}
	for _, replace := range replaces {
		if replace.New.Version == "" {
			retarget(replace.Syntax, replace.New.Path)
		}
	}
	return c.Write(to, bytes.NewReader(modfile.Format(syntax)))
}
