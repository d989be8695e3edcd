# Publish the tutor as a web site. In a fork, first choose Settings > Pages > Source: GitHub Actions.
name: Site

on:
  workflow_dispatch:
  push:
    branches: [main]

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install --prefer-binary . playwright psutil pytest
      - run: bash scripts/get_runtime.sh runtime
      # Add --name, --puzzles, --lessons or --assignment here.
      - run: ohhell-tutor site _site --runtime runtime
      # A site that cannot start or give a hint must not replace one that can.
      - run: python -m scripts.try_site _site
        env:
          OHHELL_TUTOR_BROWSER: google-chrome
      - uses: actions/upload-pages-artifact@v5

  publish:
    needs: build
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
