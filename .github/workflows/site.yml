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
          git worktree add --detach "$RUNNER_TEMP/colab"
          cd "$RUNNER_TEMP/colab"
          # The branch starts as an orphan, since this token may not be allowed to delete main's workflow files.
          if git fetch origin colab:colab; then git switch colab; else git switch --orphan colab; fi
          git rm -rq --ignore-unmatch .
          cp "$GITHUB_WORKSPACE"/_site/colab/*.ipynb .
          git add .
          git diff --cached --quiet || git -c user.name="$GITHUB_ACTOR" \
            -c user.email="$GITHUB_ACTOR@users.noreply.github.com" commit -qm "Colab editions of $GITHUB_SHA"
          git push origin colab

      - uses: actions/upload-pages-artifact@v4
      - id: deploy
        uses: actions/deploy-pages@v4
