#!/usr/bin/env bash
# Gives the next step the commit to measure from, and fetches the history that the checkout lacks.
set -euo pipefail

fail() {
  echo "::error title=gatehouse::$1"
  printf '## gatehouse: unknown (a check could not be made)\n\n%s\n' "$1" >>"$GITHUB_STEP_SUMMARY"
  exit 2
}

commit_of() { git rev-parse --quiet --verify --end-of-options "$1^{commit}"; }

# This uses the credentials that actions/checkout left, if any.
fetch() { GIT_TERMINAL_PROMPT=0 git fetch --quiet --no-tags --no-recurse-submodules "$@"; }

base_of_event() {
  if [[ $PULL_REQUEST_TARGET ]]; then
    echo "refs/remotes/origin/$PULL_REQUEST_TARGET"
  elif [[ $QUEUE_BASE ]]; then
    echo "$QUEUE_BASE"
  elif [[ $GITHUB_REF != "refs/heads/$DEFAULT_BRANCH" ]]; then
    echo "refs/remotes/origin/$DEFAULT_BRANCH"
  elif [[ $BEFORE_PUSH == *[1-9a-f]* ]]; then
    # It is all zeros for the push that makes a branch.
    echo "$BEFORE_PUSH"
  else
    commit_of HEAD~1 || echo HEAD
  fi
}

commit_of HEAD >/dev/null || fail "git finds no commit in this folder. Run actions/checkout first, and check working-directory."

if [[ $(git rev-parse --is-shallow-repository) == true ]]; then
  fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*' ||
    fail "The checkout is shallow, and its history could not be fetched. Give actions/checkout fetch-depth: 0."
fi

# On pull_request_target the default checkout is not the pull request, and nothing would seem to have changed.
if [[ $PULL_REQUEST_HEAD && ! $GIVEN_BASE ]] && ! git merge-base --is-ancestor "$PULL_REQUEST_HEAD" HEAD; then
  fail "The checkout does not hold the pull request's commits. Use the pull_request event, or give base."
fi

base=${GIVEN_BASE:-$(base_of_event)}
[[ $base != *[$'\r\n']* ]] || fail "base has more than one line."

# A tag, or the commit before a forced push, may be on no branch. If it cannot be had, gatehouse says so.
# A name with a colon is not fetched, since git would write the ref after it.
commit=$(commit_of "$base" || commit_of "refs/remotes/origin/$base" || true)
if [[ ! $commit && $base != *:* ]] && fetch -- origin "${base#refs/remotes/origin/}"; then
  commit=$(commit_of FETCH_HEAD)
fi
echo "base=${commit:-$base}" >>"$GITHUB_OUTPUT"
