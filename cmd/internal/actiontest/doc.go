// Package actiontest runs the steps of the GitHub Action from a fresh copy of the source, on clones made as actions/checkout makes them.
package actiontest
