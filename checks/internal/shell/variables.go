package shell

import (
	"maps"

	"mvdan.cc/sh/v3/syntax"
)

// Variables are the environment variables that a command line sets for a command. A value may hold [Unknown],
// or a credential. Commands share the map, so it is never changed.
type Variables map[string]string

func (v Variables) with(name, value string) Variables {
	if _, exists := v[name]; !exists && len(v) >= maxVariables {
		return v
	}
	changed := Variables{}
	maps.Copy(changed, v)
	changed[name] = value
	return changed
}

func (v Variables) without(names []string) Variables {
	changed := maps.Clone(v)
	for _, name := range names {
		delete(changed, name)
	}
	return changed
}

// variablesKeptByEnv takes the options of env.
func (c Command) variablesKeptByEnv(variables Variables) Variables {
	if c.HasOption("-i", "--ignore-environment") {
		return nil
	}
	return variables.without(c.OptionValues("-u", "--unset"))
}

// export makes the variables of an export statement those of every later command.
func (s *scope) export(assignments []*syntax.Assign) {
	for _, assignment := range assignments {
		if assignment.Name != nil {
			s.exported = s.exported.with(assignment.Name.Value, s.lookUp(assignment.Name.Value))
		}
	}
}

// variablesOf returns the exported variables, and those that stand before a command, as in "CI=1 jest".
func (s *scope) variablesOf(call *syntax.CallExpr) Variables {
	variables := s.exported
	for _, assignment := range call.Assigns {
		variables = variables.with(assignment.Name.Value, s.assignedValue(assignment))
	}
	return variables
}
