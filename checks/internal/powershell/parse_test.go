package powershell

import (
	"errors"
	"strings"
	"testing"
)

// sketch writes a script in one spelling, with each piece of text in angle brackets.
func sketch(script Script) string {
	var pipelines []string
	for _, pipeline := range script {
		var calls []string
		for _, call := range pipeline.Calls {
			calls = append(calls, sketchCall(call))
		}
		text := strings.Join(calls, " | ")
		if pipeline.Amends {
			text = pipeline.Assigns + "+=" + text
		} else if pipeline.Assigns != "" {
			text = pipeline.Assigns + "=" + text
		}
		if pipeline.Background {
			text += " &"
		}
		pipelines = append(pipelines, pipeline.After+text)
	}
	return strings.Join(pipelines, "; ")
}

func sketchCall(call Call) string {
	var words []string
	for _, word := range call.Words {
		words = append(words, sketchWord(word))
	}
	for _, redirect := range call.Redirects {
		sign := "other:"
		if redirect.Stdout {
			sign = "out:"
		}
		if redirect.Append {
			sign = "+" + sign
		}
		words = append(words, sign+sketchWord(redirect.Target))
	}
	return []string{"", "value ", "control ", "define "}[call.Kind] + strings.Join(words, " ")
}

func sketchWord(word Word) string {
	var text strings.Builder
	if word.FollowsComma {
		text.WriteString(",")
	}
	for _, part := range word.Parts {
		opening := []string{"<", "$", "@", "(", "{", "?"}[part.Kind]
		closing := []string{">", "", "", ")", "}", ""}[part.Kind]
		// A string begins and ends with text, even if that is empty.
		if part.Kind != Text || part.Text != "" || len(word.Parts) == 1 {
			text.WriteString(opening + part.Text + sketch(part.Script) + closing)
		}
	}
	return text.String()
}

func checkSketches(t *testing.T, examples [][2]string) {
	t.Helper()
	for _, e := range examples {
		script, err := Parse(e[0], 100)
		if got := sketch(script); err != nil || got != e[1] {
			t.Errorf("%q: got %q, %v; want %q", e[0], got, err, e[1])
		}
	}
}

func TestPipelines(t *testing.T) {
	checkSketches(t, [][2]string{
		{"", ""},
		{"a b; c\r\nd", "<a> <b>; <c>; <d>"},
		{"a && b || c; d", "<a>; &&<b>; ||<c>; <d>"},
		{"a |\n b\n | c", "<a> | <b> | <c>"},
		{"a & b", "<a> &; <b>"},
		{"a `\r\n b`\nc", "<a> <b> <c>"},
		{"a <# b #> c # d\ne", "<a> <c>; <e>"},
		{"a b,\n c d", "<a> <b> ,<c> <d>"},
		{"$Out =\n a", "out=<a>"},
		{"[string]${Out} = a", "out=<a>"},
		{"$out += a", "out+=<a>"},
		{"$out.b = a", "out+=<a>"},
	})
}

func TestKindsOfCall(t *testing.T) {
	checkSketches(t, [][2]string{
		{"'a' b", "value <a> <b>"},
		{"& 'a' b", "<a> <b>"},
		{". 'a'", "<a>"},
		{"1.5 + 1", "value <1.5> <+> <1>"},
		{"7z a", "<7z> <a>"},
		{"[IO.File]::Delete", "value <[IO.File]::Delete>"},
		{"a.b(c)", "value <a.b>(<c>)"},
		{"a$b", "<a>$b"},
		{"return a", "<a>"},
		{"a return", "<a> <return>"},
		{"IF (a)\n{ b } else { c } d", "control <IF> (<a>) {<b>}; control <else> {<c>}; <d>"},
		{"try { a } & b", "control <try> {<a>}; <b>"},
		{"try { a }\n{ b }", "control <try> {<a>}; value {<b>}"},
		{"do {} until (a)\nb", "control <do> {}; control <until> (<a>); <b>"},
		{"function f\n{ a } b", "define <function> <f> {<a>}; <b>"},
		{"a\n{ b }", "<a>; value {<b>}"},
		{"a | foreach { b }c", "<a> | <foreach> {<b>} <c>"},
	})
}

func TestRedirects(t *testing.T) {
	checkSketches(t, [][2]string{
		{"a > f", "<a> out:<f>"},
		{"a *>>f", "<a> +out:<f>"},
		{"a 2> f", "<a> other:<f>"},
		{"a 2>&1 1>&2 2", "<a> <2>"},
		{"a b>f", "<a> <b>f>"},
		{"a>f", "<a> out:<f>"},
		{"& a>f", "<a>f>"},
		{"a 'b'>f", "<a> <b> out:<f>"},
		{"$a + b>f", "value $a <+> <b> out:<f>"},
	})
}

func TestWords(t *testing.T) {
	checkSketches(t, [][2]string{
		{`a 'b''$c' ''`, "<a> <b'$c> <>"},
		{`a "b""c $D $(e)"`, `<a> <b"c >$d< >(<e>)`},
		{"a \"b`t`$c\" d`;e`", "<a> <b\t$c> <d;e>"},
		{"a $env:B ${c d} $ $?", "<a> $env:b $c d <$> $?"},
		{"a $b.c (d)[0] @{ e = 1 }", "<a> $b?<.c> (<d>)?<[0]> ?"},
		{"a @(b) $(c)", "<a> (<b>) (<c>)"},
		{"a @Args @scope/b c@d $e@f", "<a> @args <@scope/b> <c@d> $e<@f>"},
		{"a @' \n$b\n'c\n'@ d", "<a> <$b\n'c> <d>"},
		{"a @\"\n\"$b\"\n\"@ c", `<a> <">$b<"> <c>`},
		{"a 'b'\nc @'\nd\n'@", "<a> <b>; <c> <d>"},
		{"a x@'b'", "<a> <x@b>"},
	})
}

func TestErrors(t *testing.T) {
	for text, want := range map[string]string{
		"a )":            `")" closes nothing`,
		"a (b":           "a ) is missing",
		"a { 'b":         "a string is not closed",
		`a "b`:           "a string is not closed",
		"a @'\nb":        "a string is not closed",
		"@\"\n$(\n\"@ )": "a ) is missing",
		"a >":            "a redirect names no file",
	} {
		if _, err := Parse(text, 100); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("(", depth) + strings.Repeat(")", depth) }
	for _, c := range []struct {
		text     string
		maxWords int
		want     error
	}{
		{nested(MaxDepth) + nested(MaxDepth), 1000, nil},
		{nested(MaxDepth + 1), 1000, ErrTooDeep},
		{"a b c", 4, nil},
		{"a b c d", 4, ErrTooLong},
		{`"$a$b$c"`, 4, ErrTooLong},
	} {
		if _, err := Parse(c.text, c.maxWords); !errors.Is(err, c.want) {
			t.Errorf("%.20q: got %v, want %v", c.text, err, c.want)
		}
	}
}
