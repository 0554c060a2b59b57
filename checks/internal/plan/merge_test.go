package plan

import "testing"

func TestOneEntryForEachFile(t *testing.T) {
	checkExamples(t, []example{
		{"Update a.go. Create src/a.go.", "CREATE src/a.go"},
		{"Update ./a.go. Update a.go.", "MODIFY ./a.go"},
		{"Update a.go. Update x/a.go. Update y/a.go.", "MODIFY x/a.go, MODIFY y/a.go"},
		{"Update a.go. Update x/a.go. Update y/x/a.go.", "MODIFY y/x/a.go"},
		{"Update a.go. Maybe update x/a.go.", "MODIFY a.go, possible x/a.go"},
		{"Update go.mod and tools/go.mod", "MODIFY go.mod, MODIFY tools/go.mod"},
		{"- Modify: README.md\n- Modify: docs/README.md", "MODIFY README.md, MODIFY docs/README.md"},
		{"## Files to modify\n- README.md\n- docs/README.md", "MODIFY README.md, MODIFY docs/README.md"},
		{"## Files to modify\n- README.md\n## Steps\nUpdate docs/README.md", "MODIFY docs/README.md"},
		{"Update README.md\n## Files to modify\n- docs/README.md", "MODIFY docs/README.md"},
		{"Add a flag to a.go. Create a.go.", "CREATE a.go"},
		{"Add a flag to a.go. Maybe delete a.go.", "MODIFY a.go"},
		{"Create a.go\n## Files\n- a.go", "CREATE a.go"},
		{"Maybe update a.go. Do not touch a.go.", ""},
		{"Do not touch a.go. Maybe update a.go.", ""},
		{"Update a.go\n## Context\n- a.go - unchanged", "MODIFY a.go"},
		{"Update `src/` and `*.go`", "possible src/, possible *.go"},
		{"## Files\n- `src/`\n- a.go → `lib/`", "MODIFY src/, DELETE a.go, possible lib/"},
		{"Update a.go. Update xa.go.", "MODIFY a.go, MODIFY xa.go"},
		{"Create a.go. Update x/a.go. Update y/a.go.", "MODIFY x/a.go, MODIFY y/a.go"},
		{"## Files\n- a.go → done", "MODIFY a.go"},
		{"## Files\n- a.go or b.go (new), c.go", "possible a.go, possible b.go, possible c.go"},
	})
}

func TestTheListIsTheContract(t *testing.T) {
	checkExamples(t, []example{
		{"## Files\n- Dockerfile.worker\n## Move the setup to Dockerfile", "MODIFY Dockerfile.worker, possible Dockerfile"},
		{"## Files\n- a.go\n## Changes\n### Fix CLAUDE.md Consolidation", "MODIFY a.go, possible CLAUDE.md"},
		{"## Files\n- a.go\n## Steps\nWhen someone creates `agents/foo/`:\n1. Create `e2e/foo_test.go`",
			"MODIFY a.go, possible agents/foo/, possible e2e/foo_test.go"},
		{"Update a.go\n\n| File | Change |\n|-|-|\n| b.go | MODIFY |", "possible a.go, MODIFY b.go"},
		{"**Files:**\n- Modify: b.go\n\n- [ ] Update a.go", "possible a.go, MODIFY b.go"},
		{"---\nfiles_modified: [b.go]\n---\nUpdate a.go", "possible a.go, MODIFY b.go"},
		{"## Files to create/modify\n- b.go\n## Steps\nUpdate a.go", "possible a.go, MODIFY b.go"},
		{"## File to modify\nb.go\n## Steps\nUpdate a.go", "possible a.go, MODIFY b.go"},
		{"## Step 1\n**File:** b.go\n## Step 2\nUpdate a.go", "MODIFY a.go, MODIFY b.go"},
		{"## Files to modify\n### 1. a.go\n### 2. Update b.go\n### 3. Tests\n**c.go**\n## Steps\nUpdate d.go",
			"MODIFY a.go, MODIFY b.go, MODIFY c.go, possible d.go"},
		{"## Files\n- a.go\n## Key files\n- b.go - add a flag\n- c.go - the routes", "MODIFY a.go, MODIFY b.go, possible c.go"},
		{"Update x/a.go\n## Files to modify\n- b.go", "possible x/a.go, MODIFY b.go"},
		{"Update x/a.go\n## File map\n- b.go", "MODIFY x/a.go, MODIFY b.go"},
		{"Update x/a.go\n## Primary files to modify\n- b.go", "possible x/a.go, MODIFY b.go"},
		{"Update x/a.go\n## Backend changes\n- b.go", "MODIFY x/a.go, MODIFY b.go"},
		{"Update x/a.go\n## Files to modify\n- `lib/`", "MODIFY x/a.go, MODIFY lib/"},
		{"Update x/a.go\n## Files to modify\n- b.go - maybe", "MODIFY x/a.go, possible b.go"},
		{"Update x/a.go\n## Files to modify\n- Create b.go", "possible x/a.go, CREATE b.go"},
		{"## Files to modify\n- b.go\n- Add a flag to x/a.go", "MODIFY b.go, possible x/a.go"},
		{"## Files to modify\n- b.go\n\nUpdate x/a.go", "MODIFY b.go, possible x/a.go"},
		{"- [ ] Update a.go\n\nUpdate a.go\n## Files to modify\n- b.go", "MODIFY b.go, possible a.go"},
		{"- [ ] Maybe update a.go\n\nUpdate a.go\n## Files to modify\n- b.go", "possible a.go, MODIFY b.go"},
		{"Update x/a_test.go\n## Files to modify\n- b.go", "MODIFY b.go, possible x/a_test.go"},
		{"Update a_test.go\n## Files to modify\n- b.go", "possible a_test.go, MODIFY b.go"},
		{"## Steps\n- x/a_test.go\n## Files to modify\n- b.go", "possible x/a_test.go, MODIFY b.go"},
		{"## Steps\n- a.go\n- x/b.go\n- Update c.go\n## d.go", "MODIFY a.go, MODIFY c.go, MODIFY d.go, MODIFY x/b.go"},
		{"## Files to modify\n- b.go\n## c.go\n## Steps\nUpdate x/a.go", "MODIFY b.go, possible c.go, possible x/a.go"},
		{"## Files to modify\n- b.go\n## Steps\n- Update x/a.go", "MODIFY b.go, possible x/a.go"},
		{"## Big files\nUpdate x/a.go\n- Modify: b.go", "MODIFY x/a.go, MODIFY b.go"},
	})
}
