# Save as .github/workflows/gatehouse.yml.
name: gatehouse
on: pull_request
permissions:
  contents: read
jobs:
  receipt:
    runs-on: ubuntu-latest
    env:
      BASE: origin/${{ github.base_ref }}
      GATEHOUSE_REPOSITORY: ${{ vars.GATEHOUSE_REPOSITORY }} # the git URL of your copy of gatehouse
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # the merge base must be in the clone
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - name: Install gatehouse
        run: |
          git clone --depth 1 "$GATEHOUSE_REPOSITORY" "$RUNNER_TEMP/gatehouse"
          go -C "$RUNNER_TEMP/gatehouse" install ./cmd/gatehouse
      - name: Summarise the branch for reviewers
        run: |
          gatehouse done --base "$BASE" --format markdown >> "$GITHUB_STEP_SUMMARY" || true
          gatehouse done --base "$BASE" --format github
