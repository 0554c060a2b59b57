package evidence

import "github.com/gatehouse/gatehouse/checks/internal/secret"

// removeSecrets is the last step in making a record, so nothing that stores or shows one need care.
// dir is where the command ran, and traces are of the secrets that its text has lost already.
func (r *Record) removeSecrets(dir string, traces ...secret.Trace) {
	filter := secret.NewFilter(r.Command, dir).Recalling(traces)
	r.Command = filter.Command
	r.Filter = filter.Name(r.Filter)
	for i, step := range r.Suite.Steps {
		r.Suite.Steps[i].Filter = filter.Name(step.Filter)
	}
	r.Why = filter.Text(r.Why)
	for i, message := range r.Errors {
		r.Errors[i] = filter.Text(message)
	}
	for i := range r.Modules {
		module := &r.Modules[i]
		module.Error = filter.Text(module.Error)
		for j := range module.Tests {
			test := &module.Tests[j]
			test.Name = filter.Name(test.Name)
			test.FullName = filter.Name(test.FullName)
			test.Message = filter.Text(test.Message)
		}
	}
}
