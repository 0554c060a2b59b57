package testrun

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/checks/report"
)

// BenchmarkOneHugeValue shows why the package has its own XML and JSON scanners. It reads a report
// that has one value of 100 MB, and reports as MB-held the memory in use when the input ends.
func BenchmarkOneHugeValue(b *testing.B) {
	xmlReport := largeOutput{
		head: `<testsuite><testcase name="a"><system-out>`,
		body: "some text\n",
		tail: "</system-out></testcase></testsuite>",
	}
	jsonReport := largeOutput{
		head: `{"testModules":[],"unhandledErrors":[{"message":"`,
		body: "xxxxxxxx",
		tail: `"}]}`,
	}
	for _, c := range []struct {
		name   string
		report largeOutput
		read   func(io.Reader) error
	}{
		{"xmlScanner", xmlReport, readWithScanners},
		{"encoding-xml", xmlReport, readWithEncodingXML},
		{"jsonScanner", jsonReport, readWithScanners},
		{"encoding-json", jsonReport, readWithEncodingJSON},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			var heap heapAtEnd
			for b.Loop() {
				output, _ := c.report.open(100 << 20)
				if err := c.read(io.MultiReader(output, &heap)); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(heap.live)/(1<<20), "MB-held")
		})
	}
}

func TestJUnitWithColorCodesIsReadUnlikeWithEncodingXML(t *testing.T) {
	const text = "<testsuite><testcase name=\"a\"><system-out>\x1b[32mhi\x1b[0m</system-out></testcase></testsuite>"
	run := read(t, text)
	if run.Status != report.Green {
		t.Errorf("got %s, want green", run.Status)
	}
	if err := readWithEncodingXML(strings.NewReader(text)); err == nil {
		t.Error("encoding/xml accepts a color code, so the comment on xmlScanner is out of date")
	}
}

func readWithScanners(in io.Reader) error {
	_, err := Read(in)
	return err
}

// readWithEncodingXML uses the decoder in its cheapest and most tolerant way.
func readWithEncodingXML(in io.Reader) error {
	decoder := xml.NewDecoder(in)
	decoder.Strict = false
	return readTokens(decoder.RawToken)
}

func readWithEncodingJSON(in io.Reader) error {
	return readTokens(json.NewDecoder(in).Token)
}

func readTokens[Token any](next func() (Token, error)) error {
	for {
		_, err := next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}
