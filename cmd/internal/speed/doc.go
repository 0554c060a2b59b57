// Package speed holds the benchmarks behind the figures in docs/speed.md.
package speed
