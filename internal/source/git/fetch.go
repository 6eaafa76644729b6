package git

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/crd2x/crd2x/internal/diag"
	"github.com/crd2x/crd2x/internal/source/cache"
	"github.com/crd2x/crd2x/internal/source/remote"
)

const tagPrefix = "refs/tags/"

// Fetch returns the files that an address needs. A commit id is read from the cache if it is there. For a tag, the
// repository is first asked which commit it points to. If the repository cannot be reached, the tag's last known commit
// is used, and the snapshot is marked Unconfirmed.
func Fetch(ctx context.Context, a Address, limits remote.Limits) (*Snapshot, *remote.Error) {
	if a.isCommit() {
		if snapshot := a.cached(a.Ref); snapshot != nil {
			return snapshot, nil
		}
	}
	dir, err := os.MkdirTemp("", "crd2x-fetch-")
	if err != nil {
		return nil, TemporaryError(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	top, err := filepath.Abs(dir)
	if err != nil {
		return nil, TemporaryError(err)
	}
	f := fetcher{Address: a, scratch: Repository{Top: top, isScratch: true}, timeout: limits.Time}
	if a.isCommit() {
		return f.download(ctx, strings.ToLower(a.Ref), a.Ref, limits.Size)
	}
	refs, fault := f.listRefs(ctx)
	if fault != nil {
		commit, _ := cache.Load(a.tagKey())
		if snapshot := a.cached(string(commit)); snapshot != nil && ctx.Err() == nil {
			snapshot.Unconfirmed = fault.Cause
			return snapshot, nil
		}
		return nil, fault
	}
	return f.fetchRef(ctx, refs, limits.Size)
}

// TemporaryError reports a temporary folder that cannot be written.
func TemporaryError(err error) *remote.Error {
	return &remote.Error{Cause: fmt.Sprintf("cannot write a temporary folder: %v", diag.Cause(err)), Remedy: "check that " + os.TempDir() + " is writable and has room"}
}

// listRefs returns the ids of the remote refs, by their full names.
func (f fetcher) listRefs(ctx context.Context) (map[string]string, *remote.Error) {
	args := []string{"ls-remote", "--heads", "--tags", "--", f.repository}
	if ref := cmp.Or(f.Ref, "HEAD"); ref == "HEAD" || strings.HasPrefix(ref, "refs/") {
		args = []string{"ls-remote", "--", f.repository, ref, ref + "^{}"}
	}
	listing, fault := f.run(ctx, args...)
	refs := map[string]string{}
	for line := range strings.Lines(listing) {
		id, name, _ := strings.Cut(strings.TrimSpace(line), "\t")
		refs[strings.TrimSuffix(name, "^{}")] = id // an annotated tag's commit follows the tag
	}
	return refs, fault
}

// fetchRef prefers a tag to a branch of the same name, as git does.
func (f fetcher) fetchRef(ctx context.Context, refs map[string]string, size int64) (*Snapshot, *remote.Error) {
	names := []string{cmp.Or(f.Ref, "HEAD"), tagPrefix + f.Ref, "refs/heads/" + f.Ref}
	i := slices.IndexFunc(names, func(name string) bool { return refs[name] != "" })
	if i < 0 || !strings.HasPrefix(names[i], tagPrefix) {
		if _, wasTag := cache.Load(f.tagKey()); wasTag {
			cache.Store(f.tagKey(), nil)
		}
	}
	if i < 0 {
		return nil, f.missingRef(refs)
	}
	name := names[i]
	snapshot := f.cached(refs[name])
	if snapshot == nil {
		var fault *remote.Error
		if snapshot, fault = f.download(ctx, name, refs[name], size); fault != nil {
			return nil, fault
		}
	}
	if strings.HasPrefix(name, tagPrefix) {
		cache.Store(f.tagKey(), []byte(snapshot.Commit))
	}
	return snapshot, nil
}

func (f fetcher) missingRef(refs map[string]string) *remote.Error {
	var names []string
	for _, name := range slices.Sorted(maps.Keys(refs)) {
		names = append(names, strings.TrimPrefix(strings.TrimPrefix(name, tagPrefix), "refs/heads/"))
	}
	remedy := diag.DidYouMean(f.Ref, names, "`git ls-remote` lists them; name one after ?ref=")
	if len(f.Ref) >= 7 && isHex(f.Ref) {
		remedy = "write the commit's full id"
	}
	return &remote.Error{Cause: fmt.Sprintf("the repository has no branch or tag %q", cmp.Or(f.Ref, "HEAD")), Remedy: remedy}
}

// download fetches one commit without its history. The length of id tells the repository's hash function.
func (f fetcher) download(ctx context.Context, ref, id string, size int64) (*Snapshot, *remote.Error) {
	create := []string{"init", "--quiet", "--bare", "--template="}
	if len(id) == 64 {
		create = append(create, "--object-format=sha256")
	}
	fetch := []string{"-c", "gc.auto=0", "-c", "maintenance.auto=false", "fetch", "--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--", f.repository, ref}
	for _, args := range [][]string{create, fetch} {
		if _, fault := f.run(ctx, args...); fault != nil {
			return nil, fault
		}
	}
	commit := f.scratch.Commit("FETCH_HEAD")
	if commit == "" {
		return nil, &remote.Error{Cause: "the ref is no commit", Remedy: "name a branch, a tag or a commit after ?ref="}
	}
	snapshot, fault := f.scratch.snapshot(commit, f.Path, size)
	if fault != nil {
		return nil, fault
	}
	if f.isCommit() || strings.HasPrefix(ref, tagPrefix) {
		if f.isCommit() {
			commit = id // it may be that of an annotated tag
		}
		if entry, err := json.Marshal(snapshot); err == nil {
			cache.Store(f.commitKey(commit), entry)
		}
	}
	return snapshot, nil
}

func (a Address) cached(commit string) *Snapshot {
	var snapshot Snapshot
	if entry, ok := cache.Load(a.commitKey(commit)); !ok || json.Unmarshal(entry, &snapshot) != nil {
		return nil
	}
	return &snapshot
}

func (a Address) commitKey(commit string) string {
	return strings.Join([]string{"git commit", remote.Name(a.repository), strings.ToLower(commit), a.Path}, "\x00")
}

func (a Address) tagKey() string {
	return strings.Join([]string{"git tag", remote.Name(a.repository), a.Ref}, "\x00")
}
