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
    - name: Find Go and the cache key
      id: plan
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action-build.sh" plan
    # setup-go changes PATH and GOTOOLCHAIN for all later steps, so it is only for a runner that has no Go at all.
    - if: steps.plan.outputs.go == ''
      uses: actions/setup-go@v6
      with:
        go-version: stable
        cache: false
    - id: restore
      uses: actions/cache/restore@v5
      with:
        path: ${{ steps.plan.outputs.folder }}
        key: ${{ steps.plan.outputs.key }}
    - name: Build crd2x
      if: steps.restore.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action-build.sh" build
    # Saved at once, since actions/cache saves nothing in a job that fails.
    - if: steps.restore.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ steps.plan.outputs.folder }}
        key: ${{ steps.plan.outputs.key }}
    - name: Put crd2x on the PATH
      shell: bash
      env:
        FOLDER: ${{ steps.plan.outputs.folder }}
      run: echo "$FOLDER" >>"$GITHUB_PATH"
    - name: Run the checks
      shell: bash
      env:
        GO_FOLDER: ${{ steps.plan.outputs.go }}
        CONFIG: ${{ inputs.config }}
        STRICT: ${{ inputs.strict }}
        CHECKS: ${{ inputs.checks }}
        AGAINST: ${{ inputs.against }}
        BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
      run: |
        # Last, so that the job's own Go loads Go input if it has one.
        PATH=$PATH${GO_FOLDER:+:$GO_FOLDER}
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
