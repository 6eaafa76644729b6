package helm

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// ErrMissing means that there is no helm to run.
var ErrMissing = errors.New("the helm program is not on the PATH")

// InstallRemedy is the remedy for ErrMissing.
const InstallRemedy = "install Helm: https://helm.sh/docs/intro/install/"

// inTempDir calls use with a new folder, and removes it afterwards.
func inTempDir(use func(dir string) ([]byte, error)) ([]byte, error) {
	dir, err := os.MkdirTemp("", "crd2x-helm-")
	if err != nil {
		return nil, fmt.Errorf("cannot make a temporary folder: %w", errors.Unwrap(err))
	}
	defer func() { _ = os.RemoveAll(dir) }()
	return use(dir)
}

// run returns what helm prints. Its errors do not name dir.
func run(dir string, env []string, limit time.Duration, args ...string) ([]byte, error) {
	program, err := exec.LookPath("helm")
	if err != nil {
		return nil, ErrMissing
	}
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	var stderr bytes.Buffer
	command := exec.CommandContext(ctx, program, args...)
	// It runs in the working folder, by which a version manager's shim picks the release.
	command.Env, command.Stderr, command.WaitDelay = env, &stderr, time.Second
	stdout, err := command.Output()
	switch {
	case err == nil:
		return stdout, nil
	case ctx.Err() != nil:
		return nil, fmt.Errorf("helm took longer than the limit of %s", limit)
	}
	message := strings.ReplaceAll(stderr.String(), dir+string(filepath.Separator), "")
	if _, cause, found := strings.Cut(message, "Error: "); found {
		message = cause
	}
	message, _, _ = strings.Cut(message, "Use --debug flag")
	message = strings.Join(strings.Fields(message), " ")
	if message == "" {
		return nil, fmt.Errorf("helm failed: %w", err)
	}
	return nil, errors.New(message)
}
