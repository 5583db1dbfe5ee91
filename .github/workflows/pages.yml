name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}

jobs:
  test:
    runs-on: ubuntu-latest
    # The tests install Debian's Firefox and WebKit, which they may do as the container's root.
    container:
      image: python:3.11-bookworm
      options: --shm-size=2g
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - run: python build.py test
      - run: python build.py
      - uses: actions/upload-pages-artifact@v5
        with:
          path: dist

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: test
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
