package source

import (
	"go/ast"
	"go/parser"
	"go/token"
	"sort"
	"strings"
)

var golang = &Language{
	Unit: Package, extensions: ".go", lineComments: []string{"//"}, blockComments: true, quotes: `"'`, newlines: true,
	testCalls: "Run", outline: outlineGo,
	literal: func(s *scanner) bool {
		switch rest := s.rest(); {
		case rest[0] == '`':
			size := s.sizeUpTo(1, "`")
			s.emit(String, strings.Trim(rest[:size], "`"), size)
		case strings.HasPrefix(rest, "//go:") && !strings.HasPrefix(rest, "//go:generate"):
			s.emit(Directive, strings.TrimSpace(rest[:lineSize(rest)]), lineSize(rest))
		default:
			return false
		}
		return true
	},
}

// isWellKnown reports whether a method may be called through one of the standard library's interfaces.
func isWellKnown(name string, parameters, file Tokens) bool {
	switch name {
	case "Len", "Less", "Swap":
		return file.Mentions("Less") && file.Mentions("Swap")
	case "Read", "Write", "Is", "As", "Scan", "Format":
		return parameters.Has("byte error any interface State ScanState")
	case "Value":
		return file.Mentions("driver")
	}
	return among("String GoString Error Unwrap ServeHTTP Close", name) || strings.Contains(name, "arshal")
}

func outlineGo(text string, f *File) error {
	files := token.NewFileSet()
	parsed, err := parser.ParseFile(files, "", text, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	index := func(at token.Pos) int {
		return sort.Search(len(f.Tokens), func(i int) bool { return f.Tokens[i].offset >= int32(at-parsed.FileStart) })
	}
	span := func(from, to token.Pos) Tokens { return f.Tokens[index(from):index(to)] }
	add := func(d *Decl) {
		if d.Public = token.IsExported(d.Name); len(d.Tokens) > 0 {
			f.Decls = append(f.Decls, d)
		}
	}
	add(&Decl{Role: Import, Tokens: span(parsed.Package, parsed.Name.End())})
	for i, t := range f.Tokens {
		if t.Kind == Directive {
			add(&Decl{Tokens: f.Tokens[i : i+1], Body: f.Tokens[i : i+1]})
		}
	}
	for _, declaration := range parsed.Decls {
		if function, ok := declaration.(*ast.FuncDecl); ok {
			d := goFunction(function, span)
			if d.Implicit = among("main init", d.Name); d.Owner != "" {
				d.Implicit = isWellKnown(d.Name, span(function.Type.Params.Pos(), function.Type.Params.End()), f.Tokens)
			}
			add(d)
		} else if group, ok := declaration.(*ast.GenDecl); ok {
			for _, spec := range group.Specs {
				d := &Decl{Role: Import, Tokens: span(spec.Pos(), spec.End())}
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					d.Role, d.Name = Type, spec.Name.Name
				case *ast.ValueSpec:
					if d.Role, d.Name = Value, spec.Names[0].Name; len(spec.Values) > 0 {
						d.Body = span(spec.Values[0].Pos(), spec.End())
					}
					// An enumeration and a proof that a type has an interface are only types.
					if d.Name == "_" || d.Body.Has("iota") {
						d.Role = Type
					}
				}
				add(d)
			}
		}
	}
	return nil
}

func goFunction(function *ast.FuncDecl, span func(from, to token.Pos) Tokens) *Decl {
	d := &Decl{Role: Function, Name: function.Name.Name, Tokens: span(function.Pos(), function.End())}
	if function.Body != nil {
		d.Body = span(function.Body.Lbrace+1, function.Body.Rbrace)
	}
	fields := function.Type.Params.List
	if function.Recv != nil && len(function.Recv.List) > 0 {
		receiver := function.Recv.List[0]
		name := span(receiver.Type.Pos(), receiver.Type.End())
		if d.Owner = name.At(0).Text; d.Owner == "*" {
			d.Owner = name.At(1).Text
		}
		fields = append([]*ast.Field{receiver}, fields...)
	}
	for _, field := range fields {
		for _, name := range field.Names {
			d.Params = append(d.Params, name.Name)
		}
	}
	// A benchmark asks for no behaviour, so it is only test code.
	for _, prefix := range []string{"Test", "Fuzz"} {
		rest, ok := strings.CutPrefix(d.Name, prefix)
		takesT := len(fields) == 1 && (d.Owner != "" || span(fields[0].Pos(), fields[0].End()).Has("T F"))
		if ok && takesT && function.Type.Results == nil && (rest == "" || rest[0] < 'a' || rest[0] > 'z') {
			d.Role = Test
		}
	}
	return d
}
