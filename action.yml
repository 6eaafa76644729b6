name: crd2x check
description: Fails, and annotates the files, when crd2x's output is out of date.
inputs:
  config:
    description: The config file.
    default: crd2x.yaml
  strict:
    description: Treat warnings as errors.
    default: "false"
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version: stable
    - name: Build crd2x
      shell: bash
      run: go install -C "$GITHUB_ACTION_PATH" ./cmd/crd2x
    - name: Check for drift
      shell: bash
      env:
        CONFIG: ${{ inputs.config }}
        STRICT: ${{ inputs.strict }}
      run: crd2x check --config "$CONFIG" --strict="$STRICT"
