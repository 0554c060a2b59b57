package powershell

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Parse reads a script of at most maxWords words. It accepts some text that PowerShell would refuse.
func Parse(text string, maxWords int) (Script, error) {
	p := parser{rest: strings.ReplaceAll(text, "\r\n", "\n"), wordsLeft: maxWords}
	script := p.script()
	if p.rest != "" {
		p.fail(fmt.Errorf("%.1q closes nothing", p.rest))
	}
	return script, p.err
}

type parser struct {
	// rest is the text that has not been read yet.
	rest      string
	depth     int
	wordsLeft int
	err       error
}

// fail keeps the first error, and drops the rest of the text so that every loop ends.
func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
	}
	p.rest = ""
}

func (p *parser) countWord() {
	p.wordsLeft--
	if p.wordsLeft < 0 {
		p.fail(ErrTooLong)
	}
}

// take skips prefix, and reports whether it was there.
func (p *parser) take(prefix string) bool {
	rest, found := strings.CutPrefix(p.rest, prefix)
	p.rest = rest
	return found
}

// atAny reports whether the next byte is one of chars.
func (p *parser) atAny(chars string) bool {
	return p.rest != "" && strings.IndexByte(chars, p.rest[0]) >= 0
}

// takeUntil reads up to the first of chars, or to the end.
func (p *parser) takeUntil(chars string) string {
	end := strings.IndexAny(p.rest, chars)
	if end < 0 {
		end = len(p.rest)
	}
	text := p.rest[:end]
	p.rest = p.rest[end:]
	return text
}

const blanks = " \t\r"

// skip passes over comments, continued lines and any of chars.
func (p *parser) skip(chars string) {
	for {
		p.rest = strings.TrimLeft(p.rest, chars)
		switch {
		case p.take("`\n"):
		case p.take("<#"):
			_, p.rest, _ = strings.Cut(p.rest, "#>")
		case p.take("#"):
			p.takeUntil("\n")
		default:
			return
		}
	}
}

// script reads up to a closing bracket or the end.
func (p *parser) script() Script {
	var script Script
	operator := ""
	for {
		p.skip(blanks + "\n;")
		if p.rest == "" || p.atAny(")}") {
			return script
		}
		pipeline := p.pipeline()
		pipeline.After = operator
		operator = ""
		switch {
		case p.take("&&"):
			operator = "&&"
		case p.take("||"):
			operator = "||"
		case !pipeline.Calls[0].endsWithBlock() && p.take("&"):
			pipeline.Background = true
		}
		script = append(script, pipeline)
	}
}

// nestedScript reads what follows an opening bracket.
func (p *parser) nestedScript(closing string) Script {
	p.countWord()
	p.depth++
	if p.depth > MaxDepth {
		p.fail(ErrTooDeep)
	}
	script := p.script()
	p.depth--
	if !p.take(closing) {
		p.fail(fmt.Errorf("a %s is missing", closing))
	}
	return script
}

func (p *parser) pipeline() Pipeline {
	var pipeline Pipeline
	pipeline.Assigns, pipeline.Amends = p.assignment()
	for {
		pipeline.Calls = append(pipeline.Calls, p.call(len(pipeline.Calls) > 0))
		if !p.takePipe() {
			return pipeline
		}
		p.skip(blanks + "\n")
	}
}

// takePipe skips a |, which may also begin the next line.
func (p *parser) takePipe() bool {
	next := strings.TrimLeft(p.rest, blanks+"\n")
	if !strings.HasPrefix(next, "|") || strings.HasPrefix(next, "||") {
		return false
	}
	p.rest = next[1:]
	return true
}

// assignment skips a "$name =", if there is one.
func (p *parser) assignment() (name string, amends bool) {
	const longestTarget = 200
	match := assignmentPattern().FindStringSubmatch(p.rest[:min(len(p.rest), longestTarget)])
	if match == nil {
		return "", false
	}
	p.rest = p.rest[len(match[0]):]
	p.skip(blanks + "\n")
	return variableKey(match[1]), match[2] != "" || match[3] != ""
}

func (p *parser) call(readsPipe bool) Call {
	p.countWord()
	var call Call
	isInvoked := p.take("&") || p.take(". ")
	followsComma := false
	for {
		p.skip(blanks)
		if followsComma || (call.awaitsBlock() && p.nextLineOpensBlock()) {
			p.skip(blanks + "\n")
		}
		if p.rest == "" || p.atAny("\n;|&)}") || call.endsWithBlock() {
			return call
		}
		p.countWord()
		if p.take(",") {
			followsComma = true
			continue
		}
		if p.redirect(&call) {
			continue
		}
		isFirst := len(call.Words) == 0
		word := p.word(call.Kind == Expression || (isFirst && !isInvoked))
		word.FollowsComma = followsComma
		followsComma = false
		if isFirst && slices.Contains([]string{"return", "throw"}, word.Keyword()) {
			continue
		}
		// After a pipe, foreach is a command.
		if isFirst && !isInvoked && !readsPipe {
			call.Kind = kindOf(word)
		}
		call.Words = append(call.Words, word)
	}
}

func (p *parser) nextLineOpensBlock() bool {
	return strings.HasPrefix(strings.TrimLeft(p.rest, blanks+"\n"), "{")
}

func (c Call) awaitsBlock() bool {
	return (c.Kind == Control || c.Kind == Definition) && !c.endsWithBlock()
}

// endsWithBlock reports whether a keyword's statement is complete, so that another may follow with no semicolon.
func (c Call) endsWithBlock() bool {
	if c.Kind != Control && c.Kind != Definition {
		return false
	}
	parts := c.Words[len(c.Words)-1].Parts
	return parts[len(parts)-1].Kind == Block
}

func kindOf(first Word) Kind {
	keyword := first.Keyword()
	switch keyword {
	case "if", "elseif", "else", "foreach", "for", "while", "until", "do", "try", "catch", "finally", "switch":
		return Control
	case "function", "filter", "class", "enum", "trap":
		return Definition
	}
	isNumber := strings.Trim(keyword, "0123456789.") == ""
	isCall := len(first.Parts) > 1 && first.Parts[1].Kind == Group
	if isNumber || isCall || strings.ContainsAny(keyword[:1], "[!-+") {
		return Expression
	}
	return Command
}

// redirect reads something like "> file", "*>> file" or "2>&1", and reports whether there was one.
func (p *parser) redirect(call *Call) bool {
	stream := "1"
	if p.atAny("123456*") && strings.HasPrefix(p.rest[1:], ">") {
		stream = p.rest[:1]
		p.rest = p.rest[1:]
	}
	if !p.take(">") {
		return false
	}
	if p.take("&1") || p.take("&2") {
		return true
	}
	redirect := Redirect{Stdout: stream == "1" || stream == "*", Append: p.take(">")}
	p.skip(blanks)
	redirect.Target = p.word(false)
	if len(redirect.Target.Parts) == 0 {
		p.fail(errors.New("a redirect names no file"))
	}
	call.Redirects = append(call.Redirects, redirect)
	return true
}
