package testrun

// A moduleList groups tests by module, within the limits.
// Failures have a limit of their own, so that passed tests cannot take their place.
type moduleList struct {
	all       []Module
	indexByID map[string]int

	failureCount, otherTestCount, loadErrorCount int
}

func (l *moduleList) contains(id string) bool {
	_, ok := l.indexByID[id]
	return ok
}

// findOrAdd returns the module of this ID. The pointer is valid until the next call.
func (l *moduleList) findOrAdd(id string) *Module {
	if l.indexByID == nil {
		l.indexByID = map[string]int{}
	}
	if !l.contains(id) {
		l.indexByID[id] = len(l.all)
		l.all = append(l.all, Module{ID: id})
	}
	return &l.all[l.indexByID[id]]
}

// addModule lists a module. loadError is empty if it loaded. Of several errors, the longest is kept.
func (l *moduleList) addModule(id, loadError string) {
	switch {
	case loadError != "" && l.loadErrorCount < maxFailures:
		l.loadErrorCount++
		module := l.findOrAdd(id)
		if len(loadError) > len(module.Error) {
			module.Error = loadError
		}
	case id != "" && len(l.all) < maxListed:
		l.findOrAdd(id)
	}
}

func (l *moduleList) addTest(moduleID string, test Test) {
	switch {
	case test.State == Failed && l.failureCount < maxFailures:
		l.failureCount++
	case test.State != Failed && l.otherTestCount < maxListed:
		l.otherTestCount++
	default:
		return
	}
	module := l.findOrAdd(moduleID)
	module.Tests = append(module.Tests, test)
}
