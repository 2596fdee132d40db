name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  player:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - run: |
          source scripts/lib/install.sh
          source scripts/lib/web.sh
          provide_player small player lab
          cp -R "$YARNSCOPE_PLAYER" player
      - uses: actions/upload-artifact@v4
        with:
          name: player
          path: player

  archive:
    needs: player
    strategy:
      matrix:
        # Ubuntu 22.04's C library cannot load packed relocations, which the size limit needs.
        os: [ubuntu-24.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: player
          path: player
      - run: scripts/package out
        env:
          YARNSCOPE_PLAYER: player
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.os }}
          path: out/yarnscope-*

  release:
    needs: archive
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: archive-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" yarnscope-* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
