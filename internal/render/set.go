// Package render executes a target's templates, with the user's overrides, and escapes text for each language.
package render

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"text/template"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/load/yamldoc"
	"github.com/crd2x/crd2x/templates"
)

// Suffix ends the name of a file that is executed. Other files in a template folder are copied.
const Suffix = ".tmpl"

// Set is the templates of one target. It is safe for concurrent use.
type Set struct {
	root   *template.Template
	static map[string][]byte
	// origins maps a template file's name to its path in messages.
	origins map[string]string
}

// Load parses a target's built-in templates, and then those in dir, if it is not "". A file there replaces the
// built-in file of its name, and a {{define}} in any file replaces the block of its name.
func Load(target, dir string) (*Set, diag.List) {
	s := &Set{root: template.New("").Funcs(functions()).Option("missingkey=error"), static: map[string][]byte{}, origins: map[string]string{}}
	var diags diag.List
	if builtIn, err := fs.Sub(templates.FS, target); err == nil {
		if _, err := fs.Stat(builtIn, "."); err == nil {
			diags = s.add(builtIn, path.Join("templates", target))
		}
	}
	if dir != "" {
		diags.Add(s.add(os.DirFS(filepath.Clean(dir)), diag.Path(dir))...)
	}
	return s, diags
}

func (s *Set) add(files fs.FS, origin string) diag.List {
	var diags diag.List
	_ = fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		var data []byte
		if err == nil && !entry.IsDir() {
			data, err = fs.ReadFile(files, name)
		}
		s.origins[name] = path.Join(origin, name)
		switch {
		case err != nil:
			diags.Add(diag.Errorf(diag.Pos{File: s.origins[name]}, "cannot read templates: %v", diag.Cause(err)).Fix("name a folder of templates that exists"))
		case entry.IsDir():
		case !strings.HasSuffix(name, Suffix):
			s.static[name] = yamldoc.Text(data)
		default:
			if _, err := s.root.New(name).Parse(string(yamldoc.Text(data))); err != nil {
				diags.Add(s.fault(err, ""))
			}
		}
		return nil
	})
	return diags
}

// Execute renders the template file or block of a name. subject says what is being rendered, for an error.
func (s *Set) Execute(name, subject string, data any) ([]byte, diag.List) {
	var text bytes.Buffer
	if err := s.root.ExecuteTemplate(&text, name, data); err != nil {
		return nil, diag.List{s.fault(err, subject)}
	}
	return text.Bytes(), nil
}

// Static returns a file that is no template, such as the TypeScript runtime.
func (s *Set) Static(name string) []byte { return s.static[name] }

var templateError = regexp.MustCompile(`(?s)^template: (.+?):(\d+)(?::(\d+))?: (.*)$`)

func (s *Set) fault(err error, subject string) diag.Diagnostic {
	pos, message := diag.Pos{}, err.Error()
	if parts := templateError.FindStringSubmatch(message); parts != nil {
		pos.File, message = s.origins[parts[1]], parts[4]
		pos.Line, _ = strconv.Atoi(parts[2])
		if col, err := strconv.Atoi(parts[3]); err == nil {
			pos.Col = col + 1
		}
	}
	if subject != "" {
		message += ", while rendering " + subject
	}
	return diag.Errorf(pos, "%s", message).Fix("mend the template")
}
