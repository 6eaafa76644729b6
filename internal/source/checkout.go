package source

import (
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/source/git"
	"github.com/crd2x/crd2x/internal/source/remote"
)

// Checkout is the files of a git input, in a temporary folder.
type Checkout struct {
	// Input names the same files as the git input, by their path in the temporary folder.
	Input   Input
	address git.Address
	dir     string
	// paths matches a path in dir, and captures the part below it.
	paths *regexp.Regexp
}

// RemoteName spells a URL or a git input for messages, without what may be secret.
func (i Input) RemoteName() string {
	if !git.IsAddress(i.Text) {
		return remote.Name(i.Text)
	}
	if address, fault := git.ParseAddress(i.Text); fault == nil {
		return address.Name(address.Path)
	}
	return "a git input" // the address cannot be parsed, so any part of it could be a password
}

// HasSecret reports whether the line that has a remote input must not be shown.
func (i Input) HasSecret() bool {
	return remote.IsURL(i.Text) && i.RemoteName() != strings.Split(i.Text, "#sha256=")[0]
}

// Unfetched is the fault of a remote input that cannot be read.
func (i Input) Unfetched(name string, fault *remote.Error) diag.Diagnostic {
	d := diag.Errorf(i.Pos, "cannot read %s: %s", name, fault.Cause).As("unreadable-remote").Fix("%s", fault.Remedy)
	d.Secret = i.HasSecret()
	return d
}

// Checkout fetches a git input. The result is nil if that fails, and must otherwise be removed.
func (r Remote) Checkout(input Input) (*Checkout, diag.List) {
	var snapshot *git.Snapshot
	address, fault := git.ParseAddress(input.Text)
	if fault == nil {
		snapshot, fault = fetchInterruptibly(address, r.limits())
	}
	if fault != nil {
		return nil, diag.List{input.Unfetched(input.RemoteName(), fault)}
	}
	dir, err := os.MkdirTemp(RealPath(os.TempDir()), "crd2x-input-")
	if err != nil {
		return nil, diag.List{input.Unfetched(input.RemoteName(), git.TemporaryError(err))}
	}
	spellings := regexp.QuoteMeta(dir) + "|" + regexp.QuoteMeta(filepath.ToSlash(dir)) + "|" + regexp.QuoteMeta(diag.Path(dir))
	c := &Checkout{
		Input: Input{filepath.ToSlash(filepath.Join(dir, address.Path)), input.Pos}, address: address, dir: dir,
		paths: regexp.MustCompile(`(?:` + spellings + `)[/\\]?([^\s:;"']*)`),
	}
	brokenLinks, err := snapshot.Write(dir)
	if err != nil {
		c.Remove()
		return nil, diag.List{input.Unfetched(input.RemoteName(), git.TemporaryError(err))}
	}
	diags := c.reportGaps(snapshot, brokenLinks)
	for i := range diags {
		diags[i].Secret = input.HasSecret()
	}
	if diags.HasErrors() {
		c.Remove()
		return nil, diags
	}
	return c, diags
}

// fetchInterruptibly fetches an address. On a signal it stops git and cleans up, and then raises an interrupt again.
// This is needed because git runs without a terminal, so Ctrl-C does not reach it.
func fetchInterruptibly(address git.Address, limits remote.Limits) (*git.Snapshot, *remote.Error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	snapshot, fault := git.Fetch(ctx, address, limits)
	wasStopped := ctx.Err() != nil
	stop()
	if !wasStopped {
		return snapshot, fault
	}
	if self, err := os.FindProcess(os.Getpid()); err == nil {
		_ = self.Signal(os.Interrupt) // where this fails, the error ends the run
	}
	return nil, &remote.Error{Cause: "the fetch was interrupted", Remedy: "run the command again"}
}

// reportGaps reports what the checkout may lack: a tag that could not be confirmed, submodules and broken links. A gap
// that hides a document is an error, and the others are warnings.
func (c *Checkout) reportGaps(snapshot *git.Snapshot, brokenLinks []string) (diags diag.List) {
	pos := c.Input.Pos
	if snapshot.Unconfirmed != "" {
		diags.Add(diag.Warnf(pos, "%s is read from the cache, and the tag may have moved since: %s", c.address.Name(c.address.Path), snapshot.Unconfirmed).
			As(UnconfirmedTag).Fix("to work offline without this warning, pin the commit: ?ref=%s", snapshot.Commit))
	}
	add := func(path string, isNeeded bool, d diag.Diagnostic) {
		if !c.address.Reaches(path) {
			return
		}
		if isNeeded || strings.HasPrefix(snapshot.Start+"/", path+"/") {
			d.Severity = diag.Error
		}
		diags.Add(d)
	}
	for _, folder := range snapshot.Submodules {
		add(folder, false, diag.Warnf(pos, "%s is a submodule, which is not fetched", c.address.Name(folder)).As("unfetched-submodule").
			Fix("name the submodule's own repository, or a path that does not hold it"))
	}
	for _, link := range brokenLinks {
		if filepath.Ext(link) != ".go" {
			add(link, IsDocument(link), diag.Warnf(pos, "the link %s leads to no file of the repository", c.address.Name(link)).As("broken-link").
				Fix("name what it stands for, or a path that does not hold it"))
		}
	}
	return diags
}

// UnconfirmedTag is the rule of the warning that a tag was read from the cache alone.
const UnconfirmedTag = "unconfirmed-tag"

// Name spells a file's name in positions as a git input, if the file is in the checkout.
func (c *Checkout) Name(file string) string {
	if below, ok := strings.CutPrefix(file+"/", diag.Path(c.dir)+"/"); ok {
		return c.address.Name(strings.TrimSuffix(below, "/"))
	}
	return file
}

// Holds reports whether an OS path is in the checkout.
func (c *Checkout) Holds(name string) bool {
	_, isBelow := Below(c.dir, RealPath(name))
	return isBelow
}

// Respell replaces each path of the checkout in a message with its name as a git input.
func (c *Checkout) Respell(text string) string {
	return c.paths.ReplaceAllStringFunc(text, func(path string) string {
		return c.address.Name(filepath.ToSlash(c.paths.FindStringSubmatch(path)[1]))
	})
}

// Remove deletes the temporary folder.
func (c *Checkout) Remove() { _ = os.RemoveAll(c.dir) }
