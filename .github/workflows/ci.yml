name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Reading the folder means that a new crate gets its job with no edit here.
  crates:
    runs-on: ubuntu-latest
    outputs:
      names: ${{ steps.list.outputs.names }}
    steps:
      - uses: actions/checkout@v5
      - id: list
        working-directory: crates
        run: echo "names=$(jq --compact-output --null-input '$ARGS.positional' --args -- *)" >> "$GITHUB_OUTPUT"

  check:
    needs: crates
    name: ${{ matrix.crate }}
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        crate: ${{ fromJSON(needs.crates.outputs.names) }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: .ci/run "$CRATE"
        env:
          CRATE: ${{ matrix.crate }}
