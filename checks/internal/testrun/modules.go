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

// addLoadError lists a module that did not load. Of several errors, the longest is kept.
func (l *moduleList) addLoadError(id, reason string) {
	if reason == "" || l.loadErrorCount >= maxFailures {
		return
	}
	l.loadErrorCount++
	module := l.findOrAdd(id)
	if len(reason) > len(module.Error) {
		module.Error = reason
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

// addCounts lists a module, and adds the counts of one more of its results.
func (l *moduleList) addCounts(more Module) {
	isNew := !l.contains(more.ID)
	if more.ID == "" || (isNew && len(l.all) >= maxListed) {
		return
	}
	if isNew {
		more.ID = clip(more.ID)
	}
	module := l.findOrAdd(more.ID)
	module.Passed += more.Passed
	module.Skipped += more.Skipped
	module.IsEmpty = more.IsEmpty && (isNew || module.IsEmpty)
}
