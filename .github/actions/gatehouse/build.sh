#!/usr/bin/env bash
# "describe" gives the action's later steps the hash of the source and the Go that can build it. "build" builds it.
set -euo pipefail
cd "$GITHUB_ACTION_PATH/../../.."
folder=$RUNNER_TEMP/gatehouse-bin

# The job's settings are for its own code, which may be vendored or built for another system.
unset GOROOT GOOS GOARCH GOEXPERIMENT
export CGO_ENABLED=0 GOFLAGS=-modcacherw GOWORK=off GO111MODULE=on

# Prints a Go that knows GOTOOLCHAIN, and so can fetch the version that go.mod asks for.
find_go() {
  local go
  for go in go "${RUNNER_TOOL_CACHE:-}"/go/*/*/bin/go; do
    if [[ $(cd "$RUNNER_TEMP" && GOTOOLCHAIN=local "$go" env GOTOOLCHAIN 2>/dev/null) == local ]]; then
      echo "$go"
      return
    fi
  done
}

# The action's checkout has no commit to go by, and hashFiles sees only the workspace. tail adds each file's name.
hash_source() {
  find go.mod go.sum cmd checks hookshim mcpserver .github/actions/gatehouse -type f -print0 |
    LC_ALL=C sort -z | xargs -0 tail -n +1 | git hash-object --stdin
}

case $1 in
describe)
  hash=$(hash_source)
  printf '%s\n' "folder=$folder" "hash=$hash" "go=$(find_go)" >>"$GITHUB_OUTPUT"
  ;;
build)
  # Go's usual caches are left alone, since the job may save them.
  export GOCACHE=${GOCACHE:-$RUNNER_TEMP/gatehouse-go/build} GOMODCACHE=${GOMODCACHE:-$RUNNER_TEMP/gatehouse-go/modules}
  GOTOOLCHAIN=auto "$(find_go)" build -buildvcs=false -trimpath -ldflags='-s -w' -o "$folder/" ./cmd/gatehouse
  ;;
esac
