// Package git is the one place that reads a repository.
//
// Starting the git program is slow, so most answers have two implementations. The first
// reads the repository directly, with go-git's low-level packages. The second runs the
// git program, and is used only where the first fails or could be wrong.
//
// [Locate] finds a worktree and [Open] gives a [Repo] that reads it. Paths are relative
// to the top of the worktree, with forward slashes.
package git
