name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Asking cargo means that a new crate gets its job with no edit here.
  crates:
    runs-on: ubuntu-latest
    outputs:
      names: ${{ steps.list.outputs.names }}
    steps:
      - uses: actions/checkout@v5
      - id: list
        run: echo "names=$(cargo metadata --no-deps --format-version 1 | jq --compact-output '[.packages[].name]')" >> "$GITHUB_OUTPUT"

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
      # Building cargo-insta would take longer than most jobs.
      - uses: taiki-e/install-action@v2
        with:
          tool: cargo-insta
      - run: .ci/run "$CRATE"
        env:
          CRATE: ${{ matrix.crate }}

  # The judge has gcc 11, and most users have something newer.
  compilers:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        compiler: [old, new, clang]
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v3
      - run: rustup update stable
      - run: .ci/compilers "$COMPILER"
        shell: bash -el {0}
        env:
          COMPILER: ${{ matrix.compiler }}

  rust-version:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - run: |
          version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
          rustup toolchain install "$version" --profile minimal
          cargo "+$version" build --workspace --all-targets --locked

  # These runners come with C, C++, Java and Python.
  systems:
    name: ${{ matrix.system }}
    runs-on: ${{ matrix.system }}
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable
      - run: cargo test --workspace --locked --no-fail-fast
