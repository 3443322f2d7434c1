name: Test and publish

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          # The test of an upgrade builds a released commit.
          fetch-depth: 0
      - name: Check this workflow
        uses: docker://rhysd/actionlint:1.7.12
      - name: Keep Cargo's work in the cache, for both sets of tests
        run: echo "CARGO_TARGET_DIR=$HOME/.cache/hidden-bits/target" >> "$GITHUB_ENV"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
          cache: npm
      - name: Use the Rust version that the lints are written for
        run: rustup toolchain install 1.96.0 --component clippy,rustfmt && rustup default 1.96.0
      - name: Install a software GPU
        run: sudo apt-get update && sudo apt-get install -y mesa-vulkan-drivers libvulkan1
      # The tests install wasm-pack and its test runner in the first of these folders.
      - uses: actions/cache@v5
        with:
          path: |
            ~/.cache/hidden-bits
            ~/.cargo/registry
          key: rust-${{ hashFiles('**/Cargo.lock', 'scripts/lib/wasm-pack.mjs') }}
          restore-keys: rust-
      - run: bash .ci/run
      - if: github.event_name == 'push'
        run: npm run test:release
      - uses: actions/upload-pages-artifact@v5
        with:
          path: www/dist

  publish:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
