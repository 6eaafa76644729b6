// Package namelock reads, updates and writes the file that keeps each type name on its path. docs/lock.md describes
// the format, which users commit: every later release must read it.
package namelock

import (
	"cmp"
	"fmt"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
)

// Version is the newest format that this release reads, and the one that it writes.
const Version = 1

// Entry keeps a name on a path. Its texts are as in the file, so Package and Path are escaped.
type Entry struct {
	Package, Name, Path string
	// Except lists the outputs that do not have this name there, because they tailor or read the kind differently.
	Except []string
	// comments stand above the entry.
	comments []string
}

// File is a lock. If two entries have the same name, the earlier one wins.
type File struct {
	Entries []Entry
	// head and tail are the comments above the version and below the last entry.
	head, tail []string
}

// New returns a lock without entries.
func New() File {
	return File{head: []string{"# crd2x keeps each of these type names on its path. Commit this file; crd2x updates it."}}
}

// Escape writes a text as part of an entry: every byte but letters, digits, - and _ and those in keep becomes %XX.
func Escape(text, keep string) string {
	var escaped strings.Builder
	for _, b := range []byte(text) {
		if b >= 'a' && b <= 'z' || b >= 'A' && b <= 'Z' || b >= '0' && b <= '9' || b == '-' || b == '_' || strings.IndexByte(keep, b) >= 0 {
			escaped.WriteByte(b)
		} else {
			fmt.Fprintf(&escaped, "%%%02X", b)
		}
	}
	return escaped.String()
}

var (
	conflictMarker = regexp.MustCompile(`^(<{7}|={7}|>{7}|\|{7})`)
	packageSyntax  = regexp.MustCompile(`^([\w./-]|%[0-9A-F]{2})+$`)
	pathSyntax     = regexp.MustCompile(`^(\w|%[0-9A-F]{2})+\.([\w.-]|%[0-9A-F]{2})*(#[0-9]+)?$`)
)

// Parse reads a lock from UTF-8 text with LF line ends. name is the file, for messages.
func Parse(name string, text []byte) (File, diag.List) {
	lines := strings.Split(string(text), "\n")
	if i := slices.IndexFunc(lines, conflictMarker.MatchString); i >= 0 {
		return File{}, diag.List{diag.Errorf(diag.Pos{File: name, Line: i + 1}, "the lock has a merge conflict").As("lock-conflict").
			Fix("delete the marker lines, keep the entries of both sides, and generate again")}
	}
	var file File
	var diags diag.List
	var comments []string
	hasVersion := false
	for i, line := range lines {
		pos, fields := diag.Pos{File: name, Line: i + 1}, strings.Fields(line)
		switch {
		case len(fields) == 0:
		case strings.HasPrefix(fields[0], "#"):
			comments = append(comments, strings.TrimSpace(line))
		case !hasVersion || fields[0] == "version" && len(fields) == 2: // a merge of two new locks may repeat it
			if faults := checkVersion(pos, fields); faults != nil {
				return File{}, faults
			}
			file.head, comments, hasVersion = append(file.head, comments...), nil, true
		default:
			entry, faults := parseEntry(pos, fields)
			diags.Add(faults...)
			entry.comments, comments = comments, nil
			file.Entries = append(file.Entries, entry)
		}
	}
	if !hasVersion {
		diags.Add(diag.Errorf(diag.Pos{File: name, Line: 1}, "the lock is empty").As("invalid-lock").Fix("restore it, or delete it to start a new one"))
	}
	if diags != nil {
		return File{}, diags
	}
	file.tail = comments
	return file, nil
}

func checkVersion(pos diag.Pos, fields []string) diag.List {
	version, err := strconv.Atoi(fields[len(fields)-1])
	switch {
	case len(fields) != 2 || fields[0] != "version" || err != nil || version < 1:
		return diag.List{diag.Errorf(pos, "this is no lock of crd2x, which would start with `version %d`", Version).As("invalid-lock").
			Fix("restore that line, or name another file as the lock")}
	case version > Version:
		return diag.List{diag.Errorf(pos, "this crd2x reads version %d of the lock, not %d", Version, version).As("lock-version").Fix("upgrade crd2x")}
	}
	return nil
}

func parseEntry(pos diag.Pos, fields []string) (Entry, diag.List) {
	var cause string
	switch {
	case len(fields) != 3 && (len(fields) < 5 || fields[3] != "except"):
		cause = "this line is not a package, a name and a path"
	case !packageSyntax.MatchString(fields[0]):
		cause = fmt.Sprintf("%q is not a package", fields[0])
	case !token.IsIdentifier(fields[1]) || !token.IsExported(fields[1]):
		cause = fmt.Sprintf("%q is not a type name", fields[1])
	case !pathSyntax.MatchString(fields[2]):
		cause = fmt.Sprintf("%q is not a path", fields[2])
	default:
		return Entry{Package: fields[0], Name: fields[1], Path: fields[2], Except: fields[min(4, len(fields)):]}, nil
	}
	return Entry{}, diag.List{diag.Errorf(pos, "%s", cause).As("invalid-lock").Fix("restore the line, or write it like `example.com/v1 VmDisk Vm.spec.disks`")}
}

// Format writes the lock. Each line is whole in itself, so that a merge can keep any of them in any order.
func (f File) Format() []byte {
	entries := slices.Clone(f.Entries)
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.Name, b.Name)) })
	lines := append(slices.Clone(f.head), fmt.Sprintf("version %d", Version))
	for _, e := range entries {
		fields := []string{e.Package, e.Name, e.Path}
		if len(e.Except) > 0 {
			fields = slices.Concat(fields, []string{"except"}, slices.Compact(slices.Sorted(slices.Values(e.Except))))
		}
		lines = append(append(lines, e.comments...), strings.Join(fields, " "))
	}
	return []byte(strings.Join(append(lines, f.tail...), "\n") + "\n")
}

// For lists the entries that bind an output, by package.
func (f File) For(output string) map[string][]Entry {
	entries := map[string][]Entry{}
	for _, e := range f.Entries {
		if !slices.Contains(e.Except, output) {
			entries[e.Package] = append(entries[e.Package], e)
		}
	}
	return entries
}
