package secret

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strings"
)

// Trace finds a secret again in output that comes later, and does not hold it.
type Trace struct {
	Length int `json:"length"`
	// Sum is a short digest, which many other texts share.
	Sum          uint32 `json:"sum"`
	IsCredential bool   `json:"credential,omitempty"`
}

func sumOf(text string) uint32 {
	sum := sha256.Sum256([]byte(text))
	return binary.BigEndian.Uint32(sum[:])
}

// Traces stands for the values that were taken out of a command.
func (f Filter) Traces(command string) []Trace {
	var traces []Trace
	for _, value := range slices.Compact(slices.Sorted(slices.Values(f.values))) {
		if strings.Contains(command, value) {
			traces = append(traces, Trace{Length: len(value), Sum: sumOf(value), IsCredential: slices.Contains(f.credentials, value)})
		}
	}
	return traces
}

// Recalling returns a filter that also masks the values of some traces.
func (f Filter) Recalling(traces []Trace) Filter {
	f.traces = traces
	return f
}

// learnFrom returns a filter that knows those of its traces' values that a text has.
func (f Filter) learnFrom(text string) Filter {
	for _, trace := range f.traces {
		for end := trace.Length; end <= len(text); end++ {
			value := text[end-trace.Length : end]
			if sumOf(value) != trace.Sum {
				continue
			}
			f.values = append(slices.Clip(f.values), value)
			if trace.IsCredential {
				f.credentials = append(slices.Clip(f.credentials), value)
			}
			break
		}
	}
	return f
}
