name: Test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.cache/yarnscope
          key: linux-${{ hashFiles('Cargo.lock') }}
      - run: .ci/run

  others:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            # Chocolatey's poppler is source only.
            tools: |
              choco install ffmpeg --no-progress
              "$CONDA/Scripts/conda.exe" create -y -q -p "$RUNNER_TEMP/poppler" --override-channels -c conda-forge poppler
              echo "$RUNNER_TEMP/poppler/Library/bin" >>"$GITHUB_PATH"
          - os: macos-latest
            tools: brew install ffmpeg poppler espeak-ng
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      CARGO_TARGET_DIR: target
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: target
          key: ${{ matrix.os }}-${{ hashFiles('Cargo.lock') }}
      - run: ${{ matrix.tools }}
      - run: rustup update stable --no-self-update
      - run: cargo clippy --release --locked --workspace --all-targets -- -D warnings
      - run: scripts/test
