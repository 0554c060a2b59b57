package source

import (
	"strings"
	"unicode/utf8"
)

const rustTestAttributes = "test rstest test_case"

var rust = &Language{
	extensions:  ".rs",
	isCollected: isCollectedByCargo,
	conditions:  rustConditions,
	lexicon: lexicon{
		lineComments:          []string{"//"},
		quotes:                `"`,
		placeholdersInStrings: true,
		memberSigns:           ".",
		scopeSign:             "::",
		scanSpecial:           scanRust,
	},
	constants: constantWords{nils: "None", trues: "true", falses: "false"},
	statements: statementSyntax{
		afterBrace:  "as in",
		opensBlock:  opensRustBlock,
		and:         "&&",
		or:          "||",
		loops:       "for",
		loopMethods: "for_each",
		loopSources: "in",
		exits:       "return continue",
	},
	declarations: declarationSyntax{
		modifiers:            "pub async unsafe default",
		isSpecialModifier:    isConstFn,
		scopedModifiers:      "pub",
		types:                "struct enum type union",
		containers:           "impl trait mod",
		functions:            "fn",
		values:               "const static",
		fieldsWithoutKeyword: true,
		parameterModifiers:   "mut",
		containerNameAt:      nameOfRustContainer,
		describe:             describeRust,
	},
	annotations: annotationSyntax{
		declaresVariable: declaresRustVariable,
		beforeResult:     "->",
		afterResult:      "{ ; where",
		markSpecial:      markRustTypeArguments,
	},
	imports: importSyntax{
		keywords:      "use mod extern",
		localKeywords: "use",
		isSpecial:     isInnerAttribute,
		beforePath:    commonBeforePath,
	},
	bodies: bodySyntax{
		equalityMethods:        "eq",
		branches:               "if for while loop match ? && ||",
		matchArms:              "=>",
		literalHelpers:         "new default from to_string to_owned into vec",
		isSpecialLiteralHelper: isSignOfVec,
		discards:               "_",
		notImplemented:         "panic todo unimplemented unreachable",
		isSpecialPlaceholder:   writesEmptyString,
		errorPaths:             "panic Err",
		resultWrappers:         "Ok Some",
		constructors:           "new default",
		closures:               "=> fn",
		variableKeywords:       "let const mut",
		binders:                "for |",
		bindsSpecial:           isArrowParameter,
		fieldVisibility:        "pub",
		receivers:              "self",
	},
	unfinished: unfinishedSyntax{
		words:        "todo unimplemented",
		abstract:     "trait",
		suppressions: []string{"#[allow(", "#![allow("},
	},
	testFiles: commonTestFiles,
	tests: testSyntax{
		detections: []detection{
			{"test", "cfg"},
		},
		signs:         "cfg",
		inlineMarkers: []string{"test]", "(test)", "#[test", "::test("},
		rowMarkers:    "case test_case",
		listMacros:    "vec",
		endToEnd:      commonEndToEnd,
	},
	marks: markSyntax{skip: "ignore", fail: "should_panic", conditionalAttribute: "cfg_attr", anyOf: "any"},
	checks: checkSyntax{
		defaults:    "unwrap_or",
		prefixes:    []string{"assert", "debug_assert", "prop_assert"},
		failures:    "panic unreachable",
		loggers:     "print println eprintln _",
		keywords:    "await async return const let new in if for len as",
		suppressors: "catch_unwind",
	},
	matchers: matcherSyntax{
		names:      matcherNames{truthy: "issome isok iserr", expectsNil: "isnone", expectsPresence: "issome"},
		broadWords: "any String",
	},
	failures: failureMessages{
		unresolved: []string{"error[E0"},
		isNote:     isRustNote,
	},
	tooling: toolingFiles{names: "build.rs"},
	Layout: Layout{
		Unit:             ManifestUnit,
		Manifest:         "Cargo.toml",
		NameInManifest:   crateName,
		UnitOfModule:     crateOfModule,
		InlineTestMarker: "#[test]",
	},
}

// scanRust reads nested comments, characters and raw strings.
func scanRust(s *scanner) bool {
	rest := s.rest()
	switch {
	case strings.HasPrefix(rest, "/*"):
		skipNestedComment(s)
		return true
	case rest[0] == '\'':
		return scanRustCharacter(s)
	}
	return scanRustRawString(s)
}

func skipNestedComment(s *scanner) {
	rest := s.rest()
	depth := 0
	for i := 0; i+1 < len(rest); i++ {
		switch rest[i : i+2] {
		case "/*":
			depth++
			i++
		case "*/":
			depth--
			i++
			if depth == 0 {
				s.skip(i + 1)
				return
			}
		}
	}
	s.fail("a comment is not closed")
}

// scanRustCharacter reads 'a' and '\n', but not the lifetime 'a.
func scanRustCharacter(s *scanner) bool {
	afterQuote := s.rest()[1:]
	_, size := utf8.DecodeRuneInString(afterQuote)
	isCharacter := strings.HasPrefix(afterQuote, `\`) || strings.HasPrefix(afterQuote[size:], "'")
	if isCharacter {
		s.scanString(0, "'", "")
	}
	return isCharacter
}

// scanRustRawString reads r"…", br"…" and r#"…"#.
func scanRustRawString(s *scanner) bool {
	rest := s.rest()
	fromHashes, isRaw := strings.CutPrefix(strings.TrimPrefix(rest, "b"), "r")
	fromQuote := strings.TrimLeft(fromHashes, "#")
	if !isRaw || !strings.HasPrefix(fromQuote, `"`) {
		return false
	}
	hashes := fromHashes[:len(fromHashes)-len(fromQuote)]
	quote := len(rest) - len(fromQuote)
	size := s.sizeThrough(quote+1, `"`+hashes)
	s.emit(String, strings.Trim(rest[quote:size], `"#`), size)
	return true
}

// isCollectedByCargo is true of any name, since a module's file may hold tests.
func isCollectedByCargo(string) bool { return true }

func rustConditions(f *File) []Condition {
	var conditions []Condition
	wholeFile := Condition{}
	for _, d := range f.Decls {
		if d.Owner == "" && isInnerAttribute(d.Tokens, 0) && wholeFile.Text == "" {
			wholeFile = readRustCondition(d.Tokens[:min(len(d.Tokens), d.Tokens.after(2))])
		}
		attributes := d.attributes()
		item := d.Tokens[len(attributes):]
		keyword := item.find(0, "mod")
		isTestModule := keyword >= 0 && (d.ForTests || strings.Contains(item.At(keyword+1).Text, "test"))
		if d.Role != Test && !isTestModule {
			continue
		}
		condition := readRustCondition(attributes)
		if d.Role == Test {
			condition.Test = d.Name
			condition.Subject = d.Owner + "::" + d.Name
		} else {
			condition.Subject = "mod " + item.At(keyword+1).Text
		}
		conditions = append(conditions, condition)
	}
	if len(conditions) == 0 {
		return nil
	}
	return append(conditions, wholeFile)
}

// readRustCondition returns the first cfg that asks for more than a test build or a kind of machine.
func readRustCondition(attributes Tokens) Condition {
	for i, t := range attributes {
		if !t.Is("cfg") || !attributes.At(i-1).Is("[") {
			continue
		}
		predicate := attributes.inside(i + 1)
		if isOrdinaryRustPredicate(predicate) {
			continue
		}
		condition := Condition{Line: int(t.Line), Text: "cfg("}
		for at, part := range predicate {
			if part.Is("feature") {
				condition.Feature = predicate.At(at + 2).Text
			}
			condition.Text += part.Text
		}
		condition.Text += ")"
		return condition
	}
	return Condition{}
}

func isOrdinaryRustPredicate(predicate Tokens) bool {
	for i, t := range predicate {
		isNeverTrue := t.Is("any") && predicate.At(i+2).Is(")")
		deniesTests := t.Is("not") && predicate.At(i+2).Is("test")
		if isNeverTrue || deniesTests {
			return false
		}
	}
	if predicate.At(0).Is("not") {
		return true
	}
	for _, t := range predicate {
		isOrdinary := t.Is("test all any not unix windows miri debug_assertions") || strings.HasPrefix(t.Text, "target_")
		if t.Kind == Word && !isOrdinary {
			return false
		}
	}
	return true
}

func opensRustBlock(statement Tokens, brace int) bool {
	switch {
	case brace == 0, statement[brace-1].Is(") => | ||"):
		return true // Some(a) => {, |a| {
	case endsStatement(statement, brace, "for while match"):
		return true // for size in SIZES {
	}
	return followsResultType(statement, brace) || followsName(statement, brace, "return const let in") // async move {
}

// nameOfRustContainer finds Cart in "impl Cart", "impl<T> Cart" and "impl Display for Cart".
func nameOfRustContainer(header Tokens) int {
	if keyword := header.find(0, "for"); keyword > 0 {
		return keyword + 1
	}
	if header.At(1).Is("<") {
		return header.find(1, ">") + 1
	}
	return 1
}

func isSignOfVec(code Tokens, at int) bool { return code[at].Is("!") && code.At(at-1).Is("vec") }

func isConstFn(statement Tokens, at int) bool {
	return statement.At(at).Is("const") && statement.At(at+1).Is("fn")
}

func describeRust(f *File, d, owner *Decl) {
	attributes := d.attributes()
	d.Public = f.beforeName(d).Has("pub")
	belongsToTrait := headerHas(owner, "for trait")
	mayBeRegistered := len(attributes) > 0 && !attributes.Has("inline must_use allow")
	d.Implicit = belongsToTrait || mayBeRegistered

	for open := 1; open < len(attributes); open = attributes.after(open) + 1 {
		attribute := attributes.inside(open)
		if !attribute.Has(rustTestAttributes) || attribute.Has("not cfg_attr") {
			continue
		}
		d.ForTests = true
		d.Extras = attributes
		// #[cfg(test)] marks test code, but no test.
		if d.Role == Function && !attribute.At(0).Is("cfg") {
			d.Role = Test
		}
	}
}

func declaresRustVariable(tokens Tokens, name int) bool {
	return tokens.At(name - 1).Is("const let mut static")
}

// markRustTypeArguments marks the ::<T> of a call.
func markRustTypeArguments(tokens Tokens, at int) {
	if tokens[at].Text != "<" || tokens[at].afterSpace || !tokens.At(at-1).Is("::") {
		return
	}
	end := tokens.afterTypeArguments(at)
	if end > at {
		tokens[at-1 : end].markAsAnnotation()
	}
}

// isInnerAttribute recognises #![…].
func isInnerAttribute(statement Tokens, _ int) bool {
	return statement[0].Is("#") && statement.At(1).Is("!") && statement.At(2).Is("[")
}

// writesEmptyString recognises write!(f, ""), the stub of a Display.
func writesEmptyString(code Tokens) bool {
	format := code.At(5)
	return code[0].Is("write") && format.Kind == String && format.Text == ""
}

// isRustNote recognises where rustc points at the definition that a wrong call does not fit.
func isRustNote(previousLine, line string) bool {
	followsNote := strings.HasPrefix(previousLine, "note:") || strings.HasPrefix(previousLine, "help:")
	return followsNote || strings.Contains(line, ":::")
}

// crateName returns the first string after the word "name".
func crateName(manifest string) string {
	_, afterKey, _ := strings.Cut(manifest, "name")
	_, afterQuote, _ := strings.Cut(afterKey, `"`)
	name, _, _ := strings.Cut(afterQuote, `"`)
	return name
}

func crateOfModule(module string) string {
	crate, _, _ := strings.Cut(module, "::")
	return crate
}
