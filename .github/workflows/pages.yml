# Publishes this course on GitHub Pages. In the repository's settings, set Pages > Source to "GitHub Actions".
# In a course of your own, also set the Actions variable CHUNKWISE_SOURCE to the Chunkwise that you use,
# as git+https://HOST/OWNER/REPOSITORY.git@COMMIT
name: Publish the course

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.14"
      - id: pages
        uses: actions/configure-pages@v6
      - name: Install Chunkwise
        env:
          SOURCE: ${{ vars.CHUNKWISE_SOURCE }}
        run: |
          if [ -z "$SOURCE" ] && [ ! -d site/chunkwise ]; then
            echo "::error::Set the Actions variable CHUNKWISE_SOURCE to Chunkwise's git URL (git+https://...)."
            exit 1
          fi
          pip install "${SOURCE:-.}"
      - run: chunkwise check .
      - run: chunkwise build . --out "$RUNNER_TEMP/site" --base-url "$BASE_URL"
        env:
          BASE_URL: ${{ steps.pages.outputs.base_url }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site
      - id: deploy
        uses: actions/deploy-pages@v5
