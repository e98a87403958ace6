name: Checks and web app

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

# One run of a branch at a time, so that an older site is never published over a newer one.
concurrency: checks-${{ github.ref }}

jobs:
  workflows:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v7
      - uses: docker://rhysd/actionlint:1.7.12

  checks:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    # Debian, since Ubuntu packages Chromium only as a snap, which can't read the tests' files.
    container:
      image: python:3.12-bookworm
      options: --init --shm-size=2g
    steps:
      - uses: actions/checkout@v7
      # The checks clone the checkout, which belongs to another user than the container's.
      - run: git config --global --add safe.directory '*'
      - run: .ci/run
      - run: .venv/bin/sequence-companion site /tmp/site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: /tmp/site

  # Tablets update themselves, so only what has passed goes out.
  # It fails, saying so, until Settings > Pages > Source is "GitHub Actions".
  publish:
    needs: [workflows, checks]
    if: github.ref == 'refs/heads/main'
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
