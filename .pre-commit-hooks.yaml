- id: crd2x-check
  name: crd2x check
  description: Fails when crd2x's output is out of date.
  entry: crd2x check
  language: golang
  pass_filenames: false
  always_run: true
  stages: [pre-commit]
  minimum_pre_commit_version: 3.2.0
