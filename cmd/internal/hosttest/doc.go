// Package hosttest runs gatehouse inside real agent hosts, with a scripted model.
//
// The tests are skipped unless GATEHOUSE_TOOLS is the absolute path of a folder
// in which "npm install" has been run on a copy of .ci/tools/package.json, as
// .ci/run does. They need Linux with user namespaces, because they move into a
// network namespace that has only loopback. A host gets a scratch home, a dummy
// key and none of the caller's environment but PATH.
//
// A scenario lists the model's turns, and fails if the host asks for more or fewer:
//
//	p := newProjectWithPlan(t)
//	c := claude{}.run(p,
//		claudeWrite(p, "limiter.go", "package app\n"),
//		say("Done."),
//		say("The docs can wait."),
//	)
//	c.wantShownAfter(1, "docs/api.md") // the answer to "Done."
//	c.wantPersonTold("neither changed nor deferred")
//
// Another host is one file like claude_test.go: a [dialect] for its model API,
// and a function that starts it and collects what it printed for the person.
package hosttest
