package powershell

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

const namePattern = `\$(\{[^}]+\}|\w+(?::\w+)?|[?^$])`

var (
	variablePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^` + namePattern) })
	// assignmentPattern captures the variable, any property or index of it, and any operator before the equals sign.
	assignmentPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:\[[\w.\[\]]+\][ \t]*)?` + namePattern + `((?:\.\w+|\[[^\]\n]*\])*)[ \t]*([-+*/%]?)=`)
	})
)

func variableKey(name string) string { return strings.ToLower(strings.Trim(name, "{}")) }

const (
	wordEnds = blanks + "\n;|&)},"
	// specials begin a part of a word that is not plain text.
	specials = "'\"`$({@>"
)

// wordBuilder joins neighbouring texts into one part.
type wordBuilder struct {
	parts   []Part
	text    strings.Builder
	hasText bool
}

func (b *wordBuilder) addText(text string) {
	b.text.WriteString(text)
	b.hasText = true
}

func (b *wordBuilder) add(part Part) { b.parts = append(b.finish(), part) }

func (b *wordBuilder) finish() []Part {
	if b.hasText {
		b.parts = append(b.parts, Part{Kind: Text, Text: b.text.String()})
	}
	b.text.Reset()
	b.hasText = false
	return b.parts
}

// word reads one word. In an expression, > ends it.
func (p *parser) word(inExpression bool) Word {
	var b wordBuilder
	isBare := !p.atAny(specials)
	// In "echo a>b" the sign is text. In "echo 'a'>b" and "1+1>b" it is a redirect.
	signRedirects := inExpression || !isBare
	for p.rest != "" && !p.atAny(wordEnds) {
		if signRedirects && p.atAny(">") {
			break
		}
		if endsWord := p.wordPart(&b); endsWord {
			break
		}
	}
	return Word{Parts: b.finish(), IsBare: isBare}
}

func (p *parser) wordPart(b *wordBuilder) (endsWord bool) {
	switch {
	case p.take("`\n"):
		return true
	case p.take("`"):
		b.addText(p.escape())
	case p.takeHereStringStart("@'"):
		b.addText(p.hereStringBody("'@"))
	case p.takeHereStringStart(`@"`):
		p.expandHereString(b, p.hereStringBody(`"@`))
	case p.take("'"):
		p.singleQuoted(b)
	case p.take(`"`):
		p.doubleQuoted(b)
	case p.take("("), p.take("@("), p.take("$("):
		b.add(Part{Kind: Group, Script: p.nestedScript(")")})
		p.member(b)
	case p.take("@{"):
		p.nestedScript("}")
		b.add(Part{Kind: Opaque})
	case p.take("{"):
		b.add(Part{Kind: Block, Script: p.nestedScript("}")})
		return true
	case p.atAny("$"):
		p.variable(b)
		p.member(b)
	default:
		p.plainText(b)
	}
	return false
}

func (p *parser) plainText(b *wordBuilder) {
	isSplat := p.atAny("@") && !b.hasText && len(b.parts) == 0
	first := p.rest[:1]
	p.rest = p.rest[1:]
	text := first + p.takeUntil(wordEnds+specials)
	if isSplat && !strings.ContainsAny(text, "/.") {
		b.add(Part{Kind: Splat, Text: variableKey(text[1:])})
		return
	}
	b.addText(text)
}

// member marks a value as not read if a property or an index follows it.
func (p *parser) member(b *wordBuilder) {
	if p.atAny(".[") {
		b.add(Part{Kind: Opaque})
	}
}

func (p *parser) variable(b *wordBuilder) {
	const longestName = 100
	match := variablePattern().FindStringSubmatch(p.rest[:min(len(p.rest), longestName)])
	if match == nil {
		p.take("$")
		b.addText("$")
		return
	}
	p.rest = p.rest[len(match[0]):]
	p.countWord()
	b.add(Part{Kind: Variable, Text: variableKey(match[1])})
}

// escape reads what follows a backtick.
func (p *parser) escape() string {
	const letters, meanings = "0abefnrtv", "\x00\a\b\x1b\f\n\r\t\v"
	_, size := utf8.DecodeRuneInString(p.rest)
	char := p.rest[:size]
	p.rest = p.rest[size:]
	index := strings.Index(letters, char)
	if char == "" || index < 0 {
		return char
	}
	return meanings[index : index+1]
}

var errOpenString = errors.New("a string is not closed")

func (p *parser) singleQuoted(b *wordBuilder) {
	for {
		b.addText(p.takeUntil("'"))
		if !p.take("'") {
			p.fail(errOpenString)
		}
		if !p.take("'") {
			return
		}
		b.addText("'")
	}
}

func (p *parser) doubleQuoted(b *wordBuilder) {
	for {
		p.expandUntil(b, `"`)
		if !p.take(`"`) {
			p.fail(errOpenString)
		}
		if !p.take(`"`) {
			return
		}
		b.addText(`"`)
	}
}

// expandUntil reads text with escapes, variables and $(...), up to a quote or the end.
func (p *parser) expandUntil(b *wordBuilder, quote string) {
	for {
		b.addText(p.takeUntil(quote + "`$"))
		switch {
		case p.take("`"):
			b.addText(p.escape())
		case p.take("$("):
			b.add(Part{Kind: Group, Script: p.nestedScript(")")})
		case p.atAny("$"):
			p.variable(b)
		default:
			return
		}
	}
}

// takeHereStringStart skips an opening that has nothing after it in its line.
func (p *parser) takeHereStringStart(opening string) bool {
	rest, found := strings.CutPrefix(p.rest, opening)
	if !found {
		return false
	}
	rest = strings.TrimLeft(rest, blanks)
	if !strings.HasPrefix(rest, "\n") {
		return false
	}
	p.rest = rest
	return true
}

// hereStringBody reads up to the line that begins with closing.
func (p *parser) hereStringBody(closing string) string {
	body, rest, isClosed := strings.Cut(p.rest, "\n"+closing)
	p.rest = rest
	if !isClosed {
		p.fail(errOpenString)
	}
	return strings.TrimPrefix(body, "\n")
}

func (p *parser) expandHereString(b *wordBuilder, body string) {
	after := p.rest
	p.rest = body
	p.expandUntil(b, "")
	if p.err == nil {
		p.rest = after
	}
}
