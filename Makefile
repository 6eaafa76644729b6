# One set of build flags for everything, so that tests, releases and the container share Go's build cache.
export CGO_ENABLED := 0
export GOFLAGS := $(GOFLAGS) -trimpath
export CRD2X := $(CURDIR)/bin/crd2x

.PHONY: build test golden lint

build:
	go build -o bin/crd2x ./cmd/crd2x

test: build node_modules
	go test ./...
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

node_modules: package-lock.json
	npm ci --ignore-scripts
	touch node_modules
