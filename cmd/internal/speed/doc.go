// Package speed holds the benchmarks behind the figures in docs/measurements.md.
package speed
