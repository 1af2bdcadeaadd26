# Once, choose GitHub Actions as the source under the repository's Settings > Pages.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

concurrency: site

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write # for the branch of Colab editions
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install uv
      - run: uv run --group site python tools/build_site.py _site --repo "$GITHUB_REPOSITORY"

      - name: Put the Colab editions on their branch, which holds nothing else
        run: |
          git fetch origin colab:colab || git branch colab
          git worktree add "$RUNNER_TEMP/colab" colab
          cd "$RUNNER_TEMP/colab"
          git rm -rq .
          cp "$GITHUB_WORKSPACE"/_site/colab/*.ipynb .
          git add .
          git diff --cached --quiet || git -c user.name="$GITHUB_ACTOR" \
            -c user.email="$GITHUB_ACTOR@users.noreply.github.com" commit -qm "Colab editions of $GITHUB_SHA"
          git push origin colab

      - uses: actions/upload-pages-artifact@v4
      - id: deploy
        uses: actions/deploy-pages@v4
