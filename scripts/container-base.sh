#!/usr/bin/env bash
# Makes the buildah image $1 out of this machine's Go toolchain, to stand in for the golang image where none can be pulled.
set -euo pipefail
container=$(buildah from scratch)
trap 'buildah rm "$container" >/dev/null' EXIT
root=$(buildah mount "$container")

mkdir -p "$root"/{bin,go,usr/local/go/pkg,etc/ssl/certs}
mkdir -m 1777 "$root/tmp"
for program in sh mkdir chmod; do
  cp -L "$(type -P "$program")" "$root/bin/"
  ldd "$(type -P "$program")" | grep -o '/[^ ]*' | xargs cp -L --parents -t "$root"
done
cp -L /etc/ssl/certs/ca-certificates.crt "$root/etc/ssl/certs/"
goroot=$(go env GOROOT)
cp -rL "$goroot"/{bin,lib,src,VERSION,go.env} "$root/usr/local/go/"
cp -rL "$goroot"/pkg/{include,tool} "$root/usr/local/go/pkg/"
rm -rf "$root/usr/local/go/src/cmd"

buildah config --env PATH=/usr/local/go/bin:/usr/local/bin:/bin --env GOPATH=/go --env GOCACHE=/root/.cache/go-build --env GOPROXY=off "$container"
buildah commit --quiet "$container" "$1"
