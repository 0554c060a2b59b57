// Package racetest runs the server inside the test's own process, where go test -race can watch it.
package racetest
