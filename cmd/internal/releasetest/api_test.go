package releasetest

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"testing"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

const module = "github.com/gatehouse/gatehouse/"

func TestOffersTheReleasedGoAPI(t *testing.T) {
	t.Parallel()
	expectSuperset(t, listAPI(t, testbed.Source), readLines(t, "api.txt"))
}

// listAPI returns a line for each thing that another module can use in a checkout.
func listAPI(t *testing.T, checkout string) []string {
	list := exec.Command("go", "list", "-buildvcs=false", "-export", "-f", "{{.ImportPath}} {{.Export}}",
		"./checks/...", "./hookshim/...", "./mcpserver/...")
	list.Dir = checkout
	output, err := list.Output()
	must(t, err)
	exportFiles := map[string]string{}
	for line := range strings.Lines(string(output)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		exportFiles[path] = file
	}
	packages := importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
		return os.Open(exportFiles[path])
	})

	var lines []string
	for path := range exportFiles {
		if strings.Contains(path+"/", "/internal/") {
			continue
		}
		pkg, err := packages.Import(path)
		must(t, err)
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				lines = append(lines, describeObject(pkg.Scope().Lookup(name))...)
			}
		}
	}
	return lines
}

func describeObject(object types.Object) []string {
	name := strings.TrimPrefix(object.Pkg().Path(), module) + "." + object.Name()
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s const %s = %s", name, typeText(object.Type()), object.Val().ExactString())}
	case *types.TypeName:
		return append(describeType(name, object.Type()), describeMethods(name, object.Type())...)
	default:
		return []string{name + " " + typeText(object.Type())}
	}
}

func describeType(name string, typ types.Type) []string {
	fields, ok := typ.Underlying().(*types.Struct)
	if !ok {
		return []string{name + " type " + typeText(typ.Underlying())}
	}
	lines := []string{name + " type struct"}
	if types.Comparable(typ) {
		lines = append(lines, name+" is comparable")
	}
	for i := range fields.NumFields() {
		field := fields.Field(i)
		if !field.Exported() {
			continue
		}
		line := fmt.Sprintf("%s.%s field %s", name, field.Name(), typeText(field.Type()))
		if field.Embedded() {
			line += " embedded"
		}
		// The jsonschema tag is only a description.
		if tag, ok := reflect.StructTag(fields.Tag(i)).Lookup("json"); ok {
			line += fmt.Sprintf(" json:%q", tag)
		}
		lines = append(lines, line)
	}
	return lines
}

func describeMethods(name string, typ types.Type) []string {
	var lines []string
	for receiverKind, receiver := range map[string]types.Type{"value": typ, "pointer": types.NewPointer(typ)} {
		for method := range types.NewMethodSet(receiver).Methods() {
			if method.Obj().Exported() {
				lines = append(lines, fmt.Sprintf("%s.%s on %s %s", name, method.Obj().Name(), receiverKind, typeText(method.Type())))
			}
		}
	}
	return lines
}

// typeText writes a type without the names of parameters, which callers do not depend on.
func typeText(typ types.Type) string {
	signature, ok := typ.(*types.Signature)
	if !ok {
		return types.TypeString(typ, (*types.Package).Name)
	}
	parameters := tupleText(signature.Params())
	if signature.Variadic() {
		parameters += "..."
	}
	return fmt.Sprintf("func(%s) (%s)", parameters, tupleText(signature.Results()))
}

func tupleText(tuple *types.Tuple) string {
	var texts []string
	for variable := range tuple.Variables() {
		texts = append(texts, typeText(variable.Type()))
	}
	return strings.Join(texts, ", ")
}
