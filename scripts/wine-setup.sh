#!/usr/bin/env bash
# Prepares the folder $1 for `make test-windows`: a Wine prefix, and a go command for Windows built from the local one.
# Further arguments are build flags.
# It needs Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32, and does nothing the second time.
set -euo pipefail
home=$1
shift
[ "$(cat "$home/ready" 2>/dev/null)" != "$(go env GOVERSION)" ] || exit 0
mkdir -p "$home"

export WINEPREFIX=$home/prefix WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml="
wineboot --init
wineserver --wait

# Go's runtime takes its random numbers from a library that Wine 8 lacks.
library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -e "$library" ] || x86_64-w64-mingw32-gcc -shared -o "$library" -x c - -ladvapi32 <<'C'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID buffer, ULONG length);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T length) { return SystemFunction036(buffer, length); }
C

goroot=$home/go
mkdir -p "$goroot/bin" "$goroot/pkg/tool/windows_amd64"
for part in src lib pkg/include VERSION go.env; do
  ln -sfn "$(go env GOROOT)/$part" "$goroot/$part"
done
export GOOS=windows GOARCH=amd64 CGO_ENABLED=0
# crd2x only lists packages, so it needs no compiler or linker.
go build "$@" -o "$goroot/bin/" cmd/go
go env GOVERSION >"$home/ready"
