#!/usr/bin/env bash
# Builds crd2x for action.yml, without changing the Go that the job's later steps get.
# `plan` writes the step outputs go, key and folder. `build` fills that folder.
set -euo pipefail
cd "$(dirname "$0")/.."
folder=$RUNNER_TEMP/crd2x-action

# The job's settings are meant for the job's own module.
unset GOROOT GOOS GOARCH GOAMD64 GOARM64 GOEXPERIMENT
export GOWORK=off CGO_ENABLED=0 GOFLAGS='-trimpath -buildvcs=false'

# Prints the folder of a Go from 1.21 on, which can download the one that go.mod asks for.
# macOS runners have Go only in the tool cache.
find_go() {
  local go
  for go in "$(command -v go || true)" "${RUNNER_TOOL_CACHE:-}"/go/*/*/bin/go{,.exe}; do
    if [[ -x "$go" && "$(GOTOOLCHAIN=local "$go" version)" =~ go1\.([0-9]+) ]] && ((BASH_REMATCH[1] >= 21)); then
      (cd "$(dirname "$go")" && pwd)
      return
    fi
  done
}

# hashFiles cannot do this: it sees only the workspace.
hash_sources() {
  local sum
  sum=$(command -v sha256sum || command -v shasum)
  find go.mod go.sum cmd examples generators internal templates scripts/action-build.sh -type f -print0 |
    LC_ALL=C sort -z | xargs -0 "$sum" | "$sum" | cut -c1-40
}

go_folder=$(find_go)
if [[ -z "$go_folder" ]] && command -v go >/dev/null; then
  echo "::error::the job's Go is too old to build crd2x; set up Go 1.21 or later before this action"
  exit 2
fi

case "$1" in
  plan)
    # A newer Go's packages may need that Go's type checker, so its version is part of the key.
    version=none
    if [[ -n "$go_folder" ]]; then
      version=$(GOTOOLCHAIN=local "$go_folder/go" env GOVERSION)
    fi
    sources=$(hash_sources)
    printf 'go=%s\nkey=%s\nfolder=%s\n' "$go_folder" "crd2x-$RUNNER_OS-$RUNNER_ARCH-$version-$sources" "$folder" >>"$GITHUB_OUTPUT"
    ;;
  build)
    GOTOOLCHAIN=auto "$go_folder/go" build -o "$folder/" ./cmd/crd2x
    ;;
esac
