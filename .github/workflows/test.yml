name: test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read

jobs:
  golden:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: go test -timeout 40m ./...

  full:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
          cache-dependency-path: "**/go.sum"
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install 'pydantic==2.14.*' 'kubernetes==35.*' 'mypy==2.3.*' 'ruff==0.16.*'
      - uses: golangci/golangci-lint-action@v9
        with:
          version: v2.12.2
          install-only: true
      - run: make test test-race lint test-install test-container
      - uses: ./
        with:
          config: examples/operator/crd2x.yaml
