# One set of build flags for everything, so that tests, releases and the container share Go's build cache.
export CGO_ENABLED := 0
export GOFLAGS := $(GOFLAGS) -trimpath
export CRD2X := $(CURDIR)/bin/crd2x

TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/crd2x-tools
VERSION ?= $(shell git describe --tags --match 'v*' --dirty 2>/dev/null || echo v0.0.0-g$$(git describe --always --dirty))

.PHONY: build test golden lint test-windows test-container test-install test-client-go dist bench

build:
	go build -o bin/crd2x ./cmd/crd2x

test: build node_modules
	go test -timeout 40m ./...
	cd e2e && go test -timeout 40m ./...

# Accepts the current results as the golden files. Read the diff before you commit it.
golden:
	go test ./cmd/crd2x -update

lint: node_modules
	go vet ./...
	golangci-lint run
	cd e2e && go vet ./... && golangci-lint run
	npx eslint .
	node node_modules/typescript/bin/tsc
	actionlint

test-windows:
	scripts/wine-setup.sh "$(TOOLS)/wine"
	CRD2X_WINE="$(TOOLS)/wine" go test -count=1 -timeout 30m ./cmd/crd2x -run '^TestWindows$$'

test-container:
	CRD2X_CONTAINER=1 go test -count=1 -timeout 30m ./cmd/crd2x -run '^TestContainer$$'

test-install:
	CRD2X_FULL=1 go test -count=1 -timeout 30m ./cmd/crd2x -run '^Test(GoInstall|ReleaseAndNPM)$$'

test-client-go: build
	cd e2e && CRD2X_FULL=1 CRD2X_OLD_CLIENT_GO=1 go test -count=1 -timeout 40m ./goclient -run '^TestOlderClientGo$$'

# CRDS and CORPUS choose other inputs; docs/performance.md has the method.
bench: build
	cd e2e && go run ./bench -crd2x "$(CRD2X)" -peers "$(TOOLS)/peers" -crds "$(abspath $(CRDS))" -corpus "$(abspath $(CORPUS))" $(BENCH_FLAGS)

dist:
	rm -rf dist
	go run ./tools/release -version $(VERSION)

node_modules: package-lock.json
	npm ci --ignore-scripts
	touch node_modules
