// Package testrun turns what test runners print into a [Run].
//
// [Read] streams the output. It does not guess the format first, because one command may start
// several runners. It shows each line to the reader of every format, and merges the results of the
// readers that recognized something.
//
// # Adding a runner
//
// Write a file with a struct that embeds collector and has a readLine method, and add the struct to
// the list in formats.go. minitest.go is a short example. Put real output in testdata/runs and list it
// in an index there. The tests then also read it cut at each line, among noise and beside other runners.
//
// # What a reader gets
//
// Each call of Read makes a new reader, so its zero value must be ready to use. readLine gets the lines
// in order, without line endings, color codes or Docker's prefixes. A line is cut at 64 KiB, and several
// empty lines arrive as one. After the last line finish is called once; a reader needs its own finish
// only if it holds something back.
//
// A format that is not made of lines, such as JUnit XML, also implements documentReader.
//
// # What a reader reports
//
// A reader never sets the status. It tells its collector what it saw:
//
//	the first line of a run                 beginRun
//	a line from the middle of a run         markRunning
//	a test's name with its result           addTest
//	a row such as "..F."                    countProgressMarks
//	a failure that may be named again       addFailure
//	a file that did not compile or load     addLoadError
//	an error outside any test               addRunError
//	any other proof of a failure            markRed
//	proof that results are missing          markIncomplete
//	the summary, with the runner's counts   endRun
//
// addFailure, addLoadError and addRunError return an excerpt for the error's text. A reader stores it in
// its message field and adds the following lines to it. The excerpt may be nil, which discards them.
//
// The collector decides the status. A load error gives build_error, and any other failure gives red.
// Green and no_tests need a summary for each run that began. Everything else is unknown.
//
// # Rules for a reader
//
//   - Ignore lines that are not yours. Most of the calls above mark the format as recognized, so make them
//     only for a line that another program would hardly print. A false match turns a green run into unknown.
//   - Expect the start, the middle or the end to be cut off. What is left of a failed run must not be green.
//   - Expect several runs in a row. Reset your own fields after a summary.
//   - Set inTestOutput while the lines are a test's own output, which may look like any runner's. No other
//     reader sees those lines, so clear it as soon as they end.
//   - Use bounded memory. The collector limits what it keeps. Limit your own maps and slices, and copy the
//     text that you keep in them with clip.
//   - Reject a line cheaply, by a prefix or a suffix, because every reader sees every line.
package testrun
