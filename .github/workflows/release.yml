name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: read

jobs:
  package:
    runs-on: ${{ matrix.system }}
    strategy:
      matrix:
        include:
          - { system: ubuntu-latest, target: x86_64-unknown-linux-gnu }
          - { system: windows-latest, target: x86_64-pc-windows-msvc }
          - { system: macos-latest, target: aarch64-apple-darwin }
          - { system: macos-latest, target: x86_64-apple-darwin }
    env:
      TARGET: ${{ matrix.target }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: rustup update stable && rustup target add "$TARGET"
      - run: .ci/package "$TARGET"
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: target/dist/
          if-no-files-found: error

  attach:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          path: dist
          merge-multiple: true
      - run: |
          gh release view "$GITHUB_REF_NAME" >/dev/null || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" dist/*
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
