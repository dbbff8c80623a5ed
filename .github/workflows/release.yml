# Tests each system, and makes the release's archives. This has not been run yet; `.ci/run` lints it.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-dotnet@v4
        with:
          dotnet-version: 8.0.x
      - run: rustup toolchain install 1.95 --profile minimal --target wasm32-unknown-unknown && rustup default 1.95
      - run: cargo test --workspace --locked
      - run: ./release.sh
      - uses: actions/upload-artifact@v4
        with:
          name: archives-${{ matrix.os }}
          path: target/archives
          if-no-files-found: error

  combine:
    needs: build
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          path: built
      - run: rustup toolchain install 1.95 --profile minimal && rustup default 1.95
      - run: |
          ./release.sh built/*
          cp built/*/*.tar.gz built/archives-ubuntu-22.04/woundline-npm-*.tgz target/archives
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: target/archives
          if-no-files-found: error
