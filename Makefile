# One set of build flags for everything, so that tests, releases and the container share Go's build cache.
export CGO_ENABLED := 0
export GOFLAGS := $(GOFLAGS) -trimpath
export CRD2X := $(CURDIR)/bin/crd2x

TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/crd2x-tools
VERSION ?= $(shell git describe --tags --match 'v*' --dirty 2>/dev/null || echo v0.0.0-g$$(git describe --always --dirty))

# The compiler and the linter collect less garbage. The tests get no GOGC, since it would replace crd2x's own pace.
ROOMY := GOGC=300
# `make lint` has vet, which here would read every dependency once more.
TEST := $(ROOMY) go test -vet=off -exec 'env -u GOGC' -timeout 40m
# For builds that share nothing with the others anyway. Without inlining and debug data they compile faster.
QUICK := '-gcflags=all=-l -dwarf=false'

.PHONY: build test test-race golden lint test-windows test-container test-install test-client-go dist bench

build:
	$(ROOMY) go build -o bin/crd2x ./cmd/crd2x

test: build node_modules
	$(TEST) ./...
	cd e2e && $(TEST) ./...

# The golden cases and scripts run the test binary as crd2x, so they race every package.
# Unit tests are raced only in the packages that read and write concurrently.
RACED := ./cmd/... $(addprefix ./internal/,$(addsuffix /...,output parallel pipeline read source))
# The capped tests limit crd2x's memory, which leaves the detector no room. The slow ones reach no other parallel code.
CAPPED := ^Test(LargeInputsAreLinear|DeepestInputsFitInMemory|InputsPastTheLimitsAreRefused)$$
SLOW := ^TestManualsCommandsRun$$|^TestScripts$$/^init-(kubebuilder|kube-codegen|calls)$$
test-race:
	CGO_ENABLED=1 GORACE=atexit_sleep_ms=0 $(TEST) -race $(QUICK) -skip '$(CAPPED)|$(SLOW)' $(RACED)

# Accepts the current results as the golden files. Read the diff before you commit it.
golden:
	go test ./cmd/crd2x -update

# golangci-lint includes go vet. The Python in templates/python imports generated modules, so mypy reads it in a package.
lint: build node_modules
	$(ROOMY) golangci-lint run --allow-serial-runners
	cd e2e && $(ROOMY) golangci-lint run --allow-serial-runners
	npx eslint .
	node node_modules/typescript/bin/tsc
	ruff check --no-cache
	bin/crd2x python testdata/cases/nullable/crd.yaml --client -q -o .scratch/lint/k8s
	cd .scratch/lint && mypy --strict k8s
	actionlint

test-windows:
	$(ROOMY) scripts/wine-setup.sh "$(TOOLS)/wine" $(QUICK)
	$(ROOMY) GOOS=windows GOARCH=amd64 go build $(QUICK) -o "$(TOOLS)/wine/crd2x.exe" ./cmd/crd2x
	CRD2X_WINE="$(TOOLS)/wine" $(TEST) -count=1 ./cmd/crd2x -run '^TestWindows$$'

test-container:
	CRD2X_CONTAINER=1 $(TEST) -count=1 ./cmd/crd2x -run '^TestContainer$$'

test-install:
	CRD2X_FULL=1 $(TEST) -count=1 ./cmd/crd2x -run '^Test(GoInstall|ReleaseAndNPM|KeepTheMakefile|PreCommitHook|ActionBuild)$$'

test-client-go: build
	cd e2e && CRD2X_FULL=1 CRD2X_OLD_CLIENT_GO=1 $(TEST) -count=1 ./goclient -run '^TestOlderClientGo$$'

# RELEASE adds rows beside an older crd2x. CRDS, CORPUS and LARGE choose the inputs, and ONLY the rows;
# docs/performance.md has the method.
bench: build
	cd e2e && go run ./bench -crd2x "$(CRD2X)" -peers "$(TOOLS)/peers" -crds "$(abspath $(CRDS))" -corpus "$(abspath $(CORPUS))" \
		-release "$(or $(abspath $(wildcard $(RELEASE))),$(RELEASE))" -large "$(abspath $(LARGE))" -only "$(ONLY)" $(BENCH_FLAGS)

dist:
	rm -rf dist
	go run ./tools/release -version $(VERSION)

node_modules: package-lock.json
	npm ci --ignore-scripts
	touch node_modules
