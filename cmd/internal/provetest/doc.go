// Package provetest runs gatehouse prove with real test runners: on the projects in testdata/prove,
// on the traps of working in a copy, and on the commits of the corpus.
package provetest
