package child

import "strings"

// MaxOutput is the most that an [Output] keeps.
const MaxOutput = 8 << 20

// Output collects what a program prints, up to [MaxOutput] bytes.
type Output struct {
	// Stop is called when the program prints more.
	Stop func()
	// Overflowed is set from then on.
	Overflowed bool
	text       strings.Builder
}

func (o *Output) Write(data []byte) (int, error) {
	if o.Overflowed || o.text.Len()+len(data) > MaxOutput {
		o.Overflowed = true
		o.Stop()
		return len(data), nil
	}
	return o.text.Write(data)
}

func (o *Output) String() string { return o.text.String() }
