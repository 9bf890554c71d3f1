name: Test and deploy

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    # Debian has the Chromium and WebKit packages that the tests are known to work with.
    container: node:22-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - name: Install Python's venv module
        run: |
          apt-get update -qq
          apt-get install -y -qq python3-venv
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - name: Install actionlint
        env:
          RELEASE: https://github.com/rhysd/actionlint/releases/download/v1.7.7
        run: curl -fsSL "$RELEASE/actionlint_1.7.7_linux_amd64.tar.gz" | tar -xz -C /usr/local/bin actionlint
      - run: bash .ci/run
      - run: python3 -m tools build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  deploy:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: build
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
