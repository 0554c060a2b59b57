# Save as .github/workflows/gatehouse.yml, with the owner of your copy of gatehouse and a full commit hash.
name: gatehouse
on: [pull_request, merge_group]
permissions:
  contents: read
jobs:
  receipt:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: OWNER/gatehouse/.github/actions/gatehouse@COMMIT
