name: crd2x check
description: Fails, and annotates the files, when crd2x's output is out of date, or another of its checks finds something.
inputs:
  config:
    description: The config file.
    default: crd2x.yaml
  strict:
    description: Treat warnings as errors.
    default: "false"
  checks:
    description: The checks to run, parted by spaces or commas, out of check, validate, test, lint and diff.
    default: check
  against:
    description: The old API for diff, as a git ref or an input. The default is the base of the pull request, or else that of the config.
    default: ""
runs:
  using: composite
  steps:
    - uses: actions/setup-go@v6
      with:
        go-version: stable
    - name: Build crd2x
      shell: bash
      run: go install -C "$GITHUB_ACTION_PATH" ./cmd/crd2x
    - name: Run the checks
      shell: bash
      env:
        CONFIG: ${{ inputs.config }}
        STRICT: ${{ inputs.strict }}
        CHECKS: ${{ inputs.checks }}
        AGAINST: ${{ inputs.against }}
        BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
      run: |
        # A shallow checkout lacks the old commit. What cannot be fetched is left for crd2x to explain.
        fetch_old() {
          if [[ -z "$old" || -e "$old" || "$old" == *:* || "$old" == -* ]] || git cat-file -e "$old^{commit}" 2>/dev/null; then
            return
          fi
          depth=$(git rev-parse --is-shallow-repository | sed -n 's/true/--depth=1/p')
          if git fetch --quiet --no-tags ${depth:+"$depth"} origin "${old#origin/}"; then
            old=$(git rev-parse FETCH_HEAD)
          fi
        }
        read -rd '' -a checks <<<"${CHECKS//,/ }" || true
        worst=0
        for check in "${checks[@]:-check}"; do
          case "$check" in
            check | validate) flags=(--strict="$STRICT") ;;
            test | lint) flags=(--format github) ;;
            diff)
              old=${AGAINST:-$BASE}
              fetch_old
              flags=(--against="$old")
              ;;
            *)
              echo "::error::checks takes only check, validate, test, lint and diff"
              exit 2
              ;;
          esac
          status=0
          crd2x "$check" --config "$CONFIG" "${flags[@]}" || status=$?
          worst=$((status > worst ? status : worst))
        done
        exit "$worst"
