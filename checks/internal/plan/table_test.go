package plan

import "testing"

func TestTables(t *testing.T) {
	checkExamples(t, []example{
		{"| File | Change |\n|-|-|\n| a.go | CREATE |\n| b.go | NO CHANGE |\n| c.go | — |", "CREATE a.go, possible c.go"},
		{"| Action | Path |\n|-|-|\n| Delete | `deploy` |", "DELETE deploy"},
		{"| File | Change |\n|-|-|\n| `bin/setup` | Add a flag |\n| `Cart` | Add a flag |", "MODIFY bin/setup"},
		{"## Files to modify\n| File | Role |\n|-|-|\n| `deploy` | Ships it |", "MODIFY deploy"},
		{"| File | Change |\n|-|-|\n| a.go | Possibly a flag |", "possible a.go"},
		{"| File | Change |\n|-|-|\n| a.go | Reference only |", "possible a.go"},
		{"| File | Change |\n|-|-|\n| a.go - unchanged | MODIFY |", ""},
		{"| File | Type | Change |\n|-|-|-|\n| a.go | New | Add the routes |", "CREATE a.go"},
		{"| File type | File | Change |\n|-|-|-|\n| Go | a.go | MODIFY |", "MODIFY a.go"},
		{"| Source | File | Change |\n|-|-|-|\n| b.go | a.go | MODIFY |", "MODIFY a.go"},
		{"| Code | Where | Change |\n|-|-|-|\n| `run` | a.go | MODIFY |", "MODIFY a.go"},
		{"| Symbol | Change |\n|-|-|\n| a.go | MODIFY |\n| `run` | MODIFY |", "MODIFY a.go"},
		{"| File | Change | Notes |\n|-|-|-|\n| a.go | MODIFY | If needed |\n| b.go | MODIFY | Optional |", "possible a.go, possible b.go"},
		{"| File | Change | Notes |\n|-|-|-|\n| a.go | MODIFY | Optional flag |\n| b.go | None | Optional |", "MODIFY a.go"},
		{"## Risks\n| File | Change |\n|-|-|\n| a.go | MODIFY |\n| b.go | Add a flag |", "MODIFY a.go"},
		{"| `deploy` | MODIFY |\n| `b.go` | NO CHANGE |", "MODIFY deploy"},
		{"| `a.go` | MODIFY |\n|-|-|\n| `b.go` | DELETE |", "MODIFY a.go, DELETE b.go"},
		{"| `a.go` | NO CHANGE |\n|-|-|\n| `deploy` | DELETE |", "DELETE deploy"},
		{"| Cart | MODIFY | a.go |", "MODIFY a.go"},
		{"| `Cart` class | MODIFY | a.go |", "MODIFY a.go"},
		{"| `Cart` | a.go | MODIFY |", "MODIFY a.go"},
		{"| Cart | Tax |\n|-|-|\n| 1 | 2 |", ""},
		{"| File | Action |\n|-|-|\n| a.go | Skip |", ""},
		{"| File | Action |\n|-|-|\n| a.go | — |", "possible a.go"},
		{"## Files\n| File | Change |\n|-|-|\n| a.go | — |", "possible a.go"},
		{"## Files\n| File | Impact |\n|-|-|\n| a.go | None |", "MODIFY a.go"},
		{"## Files\n| File | Lines added |\n|-|-|\n| a.go | None |", "MODIFY a.go"},
		{"| File | Change |\n|-|-|\n| a.go | Uses the cache |", "possible a.go"},
		{"| Name | Change |\n|-|-|\n| **Backend** | |\n| a.go | MODIFY |", "MODIFY a.go"},
	})
}

func TestRowsWithoutAChangeWord(t *testing.T) {
	checkExamples(t, []example{
		{"| File | Role |\n|-|-|\n| a.go | Routes |", "possible a.go"},
		{"| File | Role |\n|-|-|\n| New: a.go | Routes |", "CREATE a.go"},
		{"| File | Role |\n|-|-|\n| a.go (new) | Routes |", "CREATE a.go"},
		{"| File | Role |\n|-|-|\n| Like a.go | New |", ""},
		{"| File | Role |\n|-|-|\n| a.go | Create the client |\n| b.go | Creates the client |", "MODIFY a.go, possible b.go"},
		{"| Task | Where |\n|-|-|\n| Add the parser | a.go |", "MODIFY a.go"},
		{"| Task | Model |\n|-|-|\n| Add the parser | a.go |", "possible a.go"},
		{"## Steps\n| File | Role |\n|-|-|\n| a.go | Routes |", "MODIFY a.go"},
		{"## Steps\n| Model | Role |\n|-|-|\n| a.go | Routes |", "possible a.go"},
		{"## Steps\n| File | Pattern to follow |\n|-|-|\n| a.go | Routes |", "possible a.go"},
		{"## Files\n| Name | Role |\n|-|-|\n| a.go | Routes |\n| b.go | Perhaps a flag |\n| c.go | Unchanged |", "MODIFY a.go, possible b.go"},
		{"## Files\n| File | Risk |\n|-|-|\n| a.go | None |", "MODIFY a.go"},
		{"## Files\n| File | Role |\n|-|-|\n| a.go | Review |\n| b.go | A good one to follow |\n| c.go | Run the new jobs |", "possible c.go, possible a.go, possible b.go"},
		{"## Files\n| File | Role |\n|-|-|\n| a.go | Run the nightly jobs |", "MODIFY a.go"},
		{"## Key files\n| File | Change |\n|-|-|\n| a.go | Accept a list |\n| b.go | |", "MODIFY a.go, possible b.go"},
		{"| File | Change |\n|-|-|\n| a.go | Accept a list |", "possible a.go"},
	})
}

func TestACellIsOnePathWhateverItsCharacters(t *testing.T) {
	checkExamples(t, []example{
		{"| File | Change |\n|-|-|\n| `a=1/b (old)` | MODIFY |\n| bin/set-up | MODIFY |", "MODIFY a=1/b (old), MODIFY bin/set-up"},
		{"| File | Change |\n|-|-|\n| `a.go`, `b.go` | MODIFY |\n| `c.go, d.go` | MODIFY |", "MODIFY a.go, MODIFY b.go"},
		{"| File | Change |\n|-|-|\n| `{a, b}.go` | MODIFY |", "MODIFY a.go, MODIFY b.go"},
		{"| File | Change |\n|-|-|\n| N/A | MODIFY |\n| ... | MODIFY |\n| `run()` | MODIFY |", ""},
		{"| File | Change |\n|-|-|\n| Backend | MODIFY |\n| Docs and/or tests | MODIFY |", ""},
		{"## Steps\n| File | Role |\n|-|-|\n| `Cart` | Totals |", ""},
		{"| File | Change |\n|-|-|\n| `a.go` (new) | MODIFY |", "CREATE a.go"},
	})
}
