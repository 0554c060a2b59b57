package handover

import (
	"strings"

	"github.com/gatehouse/gatehouse/checks/internal/shell"
)

// ofPush reads a push that asks for a review: with a push option for GitLab, or to refs/for/ for Gerrit, Gitea and Forgejo.
func ofPush(git shell.Command) (HandOver, bool) {
	if git.Name != "push" {
		return HandOver{}, false
	}
	a := parseArguments(git.Args, "-o --push-option --repo --receive-pack --exec")
	if a.isOn(handsNothingOver + " -n -d --delete") {
		return HandOver{}, false
	}
	pushOptions := a.values("-o --push-option")
	// The first operand is the remote.
	refspecs := a.operands[min(1, len(a.operands)):]
	for _, refspec := range refspecs {
		if _, destination, isForReview := strings.Cut(refspec, ":refs/for/"); isForReview {
			// Gerrit also takes push options in the name, as in refs/for/main%topic=a,wip.
			target, inName, _ := strings.Cut(destination, "%")
			values := namedValues(append(pushOptions, strings.Split(inName, ",")...))
			_, isDraft := values["wip"]
			isDraft = isDraft || isDraftTitle(values["title"], giteaDraftTitles)
			return HandOver{Dir: git.Dir, Branch: pushedBranch(refspec), Target: branchName(target), IsDraft: isDraft}, true
		}
	}

	values := namedValues(pushOptions)
	_, creates := values["merge_request.create"]
	_, isDraft := values["merge_request.draft"]
	isDraft = isDraft || isDraftTitle(values["merge_request.title"], gitLabDraftTitles)
	h := HandOver{Dir: git.Dir, Target: values["merge_request.target"], IsDraft: isDraft}
	if len(refspecs) > 0 {
		h.Branch = pushedBranch(refspecs[0])
	}
	return h, creates
}

// pushedBranch returns "" for the current branch.
func pushedBranch(refspec string) string {
	source, _, _ := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
	if source == "HEAD" || source == "@" {
		return ""
	}
	return branchName(source)
}
