package git

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/crd2x/crd2x/internal/source/remote"
)

// scratchEnvironment is the environment for the temporary repository in dir. It keeps the user's settings, but drops
// the variables that point git at the user's own repository when crd2x runs in a hook.
func scratchEnvironment(inherited []string, dir string) []string {
	local := []string{
		"GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES",
		"GIT_QUARANTINE_PATH", "GIT_NAMESPACE", "GIT_SHALLOW_FILE", "GIT_GRAFT_FILE", "GIT_DEFAULT_HASH",
	}
	kept := slices.DeleteFunc(inherited, func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(local, name)
	})
	return append(kept, "GIT_DIR="+dir, "GIT_ALLOW_PROTOCOL="+transports, "GCM_INTERACTIVE=never", "SSH_ASKPASS_REQUIRE=never")
}

// fetcher talks to one remote repository from a scratch one.
type fetcher struct {
	Address
	scratch Repository
	timeout time.Duration
}

// run runs a git command that may use the network.
func (f fetcher) run(ctx context.Context, args ...string) (string, *remote.Error) {
	ctx, cancel := context.WithTimeout(ctx, f.timeout)
	defer cancel()
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir, command.Env = f.scratch.Top, f.scratch.command().Env
	command.WaitDelay = time.Second // ssh may leave a process behind that holds the pipes
	detach(command)
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	err := command.Run()
	switch {
	case err == nil || errors.Is(err, exec.ErrWaitDelay):
		return stdout.String(), nil
	case errors.Is(err, exec.ErrNotFound):
		return "", &remote.Error{Cause: "the git command was not found", Remedy: "install git and put it on the PATH"}
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return "", remote.TimeoutError(f.timeout)
	case stderr.Len() > 0:
		err = stderrError([]byte(withoutWarnings(stderr.String())))
	}
	fault := &remote.Error{
		Cause:  "git says: " + strings.TrimSpace(f.hideCredentials(err.Error())),
		Remedy: "check the address and the network, and that `git ls-remote` reads the repository without asking for anything; // goes between the repository and the path",
	}
	if strings.Contains(fault.Cause, "not our ref") || strings.Contains(fault.Cause, "unadvertised object") {
		fault.Cause, fault.Remedy = "the repository does not give out this commit", "check the id and that it was pushed, or name a tag"
	}
	return "", fault
}

// withoutWarnings drops the lines that git and ssh print before the cause.
func withoutWarnings(stderr string) string {
	for {
		first, rest, _ := strings.Cut(strings.TrimSpace(stderr), "\n")
		if rest == "" || !strings.HasPrefix(strings.ToLower(first), "warning:") {
			return stderr
		}
		stderr = rest
	}
}
