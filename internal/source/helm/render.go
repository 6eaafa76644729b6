package helm

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/source/origin"
)

// These are fixed so that every machine renders the same output. docs/charts.md states them.
const (
	releaseName = "release-name"
	namespace   = "default"
	kubeVersion = "1.37.0"
	renderLimit = 2 * time.Minute
)

// Values override those of the chart. Set comes last.
type Values struct {
	Files []origin.File
	Set   map[string]string
}

// Document is one document that a template gave.
type Document struct {
	Template origin.File
	Text     []byte
}

// Render gives the documents of the chart's templates. With onlyCRDs, a fault in a template that has no part in a CRD,
// such as a Deployment's required value, is only a notice.
func (c *Chart) Render(values Values, onlyCRDs bool) (documents []Document, fault *diag.Diagnostic) {
	text, err := c.render(values, func(string, origin.File) bool { return true })
	if err != nil && onlyCRDs {
		fault = new(c.explain(err, values, "the CRDs are rendered without the other templates").As("skipped-chart-template"))
		fault.Severity = diag.Notice
		text, err = c.render(values, c.crdFilter(values))
	}
	if err != nil {
		return nil, new(c.explain(err, values, "cannot render the chart").As("unrendered-chart"))
	}
	template := c.files[MetadataFile]
	for _, part := range bytes.Split(append([]byte("\n"), text...), []byte("\n---\n")) {
		if rest, hasSource := bytes.CutPrefix(part, []byte("# Source: ")); hasSource {
			printed, body, _ := bytes.Cut(rest, []byte("\n"))
			if file, ok := c.find(string(printed)); ok {
				template, part = file, body
			}
		}
		if len(bytes.TrimSpace(part)) > 0 && (!onlyCRDs || MentionsCRD(part)) {
			documents = append(documents, Document{template, append(slices.Clip(part), '\n')})
		}
	}
	return documents, fault
}

var remoteReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"\$ref"\s*:\s*"https?:`) })

func valuesName(i int) string { return fmt.Sprintf("values-%d.yaml", i) }

func (c *Chart) render(values Values, keeps func(name string, file origin.File) bool) ([]byte, error) {
	archive, err := c.pack(func(name string, file origin.File) bool {
		needsNetwork := name == schemaFile && remoteReference().Match(file.Data)
		return !needsNetwork && keeps(name, file)
	})
	if err != nil {
		return nil, err
	}
	return inTempDir(func(dir string) ([]byte, error) {
		chart := filepath.Join(dir, "chart.tgz")
		args := []string{"template", releaseName, chart, "--namespace", namespace, "--kube-version", kubeVersion, "--skip-tests"}
		err := os.WriteFile(chart, archive, 0o600)
		for i, file := range values.Files {
			name := filepath.Join(dir, valuesName(i))
			args = append(args, "--values", name)
			err = cmp.Or(err, os.WriteFile(name, file.Data, 0o600))
		}
		if err != nil {
			return nil, fmt.Errorf("cannot write a temporary file: %w", diag.Cause(err))
		}
		for _, key := range slices.Sorted(maps.Keys(values.Set)) {
			args = append(args, "--set="+key+"="+values.Set[key])
		}
		env := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "HELM_") })
		env = append(env, "KUBECONFIG="+filepath.Join(dir, "none"), "HELM_PLUGINS="+filepath.Join(dir, "none"))
		return run(dir, env, renderLimit, args...)
	})
}

var (
	templatePlace = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`([^\s("]+/templates/[^\s:)"]+)(?::(\d+)(?::(\d+))?)?`)
	})
	yamlLine = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`yaml: line (\d+)`) })
)

// explain places Helm's error in the innermost template that it names, or in the file of values.
func (c *Chart) explain(err error, values Values, outcome string) diag.Diagnostic {
	pos, message := diag.Pos{File: c.files[MetadataFile].Name}, err.Error()
	remedy := "correct the chart, or give it the values that it needs with --values or --set"
	if errors.Is(err, ErrMissing) {
		remedy = InstallRemedy
	}
	message = templatePlace().ReplaceAllStringFunc(message, func(text string) string {
		parts := templatePlace().FindStringSubmatch(text)
		file, ok := c.find(parts[1])
		if !ok {
			return text
		}
		if pos.Line == 0 || parts[2] != "" {
			pos = diag.Pos{File: file.Name, Line: number(parts[2])}
			if parts[3] != "" {
				pos.Col = number(parts[3]) + 1 // Go's templates count from 0
			}
		}
		return file.Name + strings.TrimPrefix(text, parts[1])
	})
	plain := map[string]origin.File{"cannot load values.yaml": c.files[valuesFile]}
	for i, file := range values.Files {
		plain["failed to parse "+valuesName(i)] = file
	}
	isValues := false
	for _, phrase := range slices.Sorted(maps.Keys(plain)) {
		if _, cause, found := strings.Cut(message, phrase); found {
			pos, isValues = diag.Pos{File: plain[phrase].Name}, true
			message, remedy = "its values are not valid"+cause, "correct the YAML"
			if line := yamlLine().FindStringSubmatch(cause); line != nil {
				pos.Line = number(line[1])
			}
		}
	}
	if strings.HasPrefix(message, "failed parsing --set") { // the rest quotes a piece of the value
		message, remedy = "Helm cannot parse a value of --set", `write KEY=VALUE, with \, for a comma in the value`
	}
	fault := diag.Errorf(pos, "%s: %s", outcome, values.redact(message)).Fix("%s", remedy)
	fault.Secret = isValues
	return fault
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // none means unknown
	return n
}

// redact takes the values of Set out of a message. Booleans and values of up to three characters are no secrets, and turn up everywhere.
func (v Values) redact(message string) string {
	var secrets []string
	for _, value := range v.Set {
		secrets = append(secrets, strings.Join(strings.Fields(value), " "))
		secrets = append(secrets, strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(",={}\\\"\n", r) })...)
	}
	slices.SortFunc(secrets, func(a, b string) int { return cmp.Or(cmp.Compare(len(b), len(a)), cmp.Compare(a, b)) })
	for _, secret := range secrets {
		if len(secret) > 3 && secret != "true" && secret != "false" {
			message = strings.ReplaceAll(message, secret, "***")
		}
	}
	return message
}
