# The default image has the Go toolchain, which Go input needs. `--target slim` has only the binary.
# Build it with BuildKit or buildah: Docker's legacy builder does not set $BUILDPLATFORM.
ARG GO_IMAGE=golang:1.26-bookworm

FROM --platform=$BUILDPLATFORM ${GO_IMAGE} AS build
WORKDIR /build
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETOS TARGETARCH VERSION
RUN CGO_ENABLED=0 GOOS=$TARGETOS GOARCH=$TARGETARCH \
    go build -trimpath -buildvcs=false -ldflags "-s -w -X main.version=$VERSION" -o /out/usr/local/bin/crd2x ./cmd/crd2x \
    && mkdir -m 1777 /out/tmp

FROM scratch AS slim
# For https and --cluster inputs.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/ /
WORKDIR /src
ENTRYPOINT ["/usr/local/bin/crd2x"]

FROM ${GO_IMAGE}
COPY --from=build /out/usr/local/bin/crd2x /usr/local/bin/
# Any user id can write here, even one that the image has never heard of. Mount a module cache at /go/pkg/mod.
ENV HOME=/tmp GOCACHE=/tmp/go-build GOPATH=/go GOMODCACHE=/go/pkg/mod GOFLAGS=-buildvcs=false GOTOOLCHAIN=auto CGO_ENABLED=0
RUN mkdir -p /go/pkg/mod && chmod 1777 /go/pkg /go/pkg/mod
WORKDIR /src
ENTRYPOINT ["/usr/local/bin/crd2x"]
