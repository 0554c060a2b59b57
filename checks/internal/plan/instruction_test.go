package plan

import "testing"

func TestInstructions(t *testing.T) {
	checkExamples(t, []example{
		{"Create a.go", "CREATE a.go"},
		{"Change the message in a.go to:\n\n> \"Merge the notes, then replace NOTES.md content with a link.\"", "MODIFY a.go"},
		{"Add a.go", "CREATE a.go"},
		{"Delete a.go", "DELETE a.go"},
		{"Update a.go", "MODIFY a.go"},
		{"Add the smoke test a.go", "CREATE a.go"},
		{"Create a type in a.go", "MODIFY a.go"},
		{"Create a migration at db/a.sql", "CREATE db/a.sql"},
		{"Remove `a.go`'s flag", "MODIFY a.go"},
		{"Remove the a.json button", "MODIFY a.json"},
		{"Remove the flag from a.go", "MODIFY a.go"},
		{"Take the flag from a.go", "possible a.go"},
		{"Add the flag from a.go", "possible a.go"},
		{"We will also update a.go", "MODIFY a.go"},
		{"- [MODIFY] a.go", "MODIFY a.go"},
		{"- MODIFY - a.go", "MODIFY a.go"},
		{"New a.go", "CREATE a.go"},
		{"Update the five long slow old tests a.go", "possible a.go"},
		{"Update `run` a.go", "possible a.go"},
		{"Add a test for a.go", "possible a.go"},
		{"Add a flag, a.go", "possible a.go"},
		{"Fix the flag and a.go", "possible a.go"},
		{"Remove the flag using a.go as a guide", "possible a.go"},
		{"Add the new empty root module a.go", "CREATE a.go"},
		{"Update the entire old unused empty root module a.go", "MODIFY a.go"},
	})
}

func TestStanceOfAnInstruction(t *testing.T) {
	checkExamples(t, []example{
		{"- [ ] Do not touch a.go", ""},
		{"- [ ] Never load settings in a.go", ""},
		{"Do not touch a.go.\n\nAdd the flag to a.go.", "possible a.go"},
		{"If needed, update a.go", "possible a.go"},
		{"Maybe update a.go", "possible a.go"},
		{"- [ ] Identify the slow queries in a.go", "possible a.go"},
		{"Install the tools, then create a.go", "CREATE a.go"},
		{"Break the import in a.go, run the linter, then revert the change", "possible a.go"},
		{"Update a.go to apply the patch and undo it on failure", "MODIFY a.go"},
		{"Update a.go to offer undo", "MODIFY a.go"},
		{"Update a.go as needed", "possible a.go"},
		{"Update a.go (optional)", "possible a.go"},
		{"Update a.go by hand (with imports if needed)", "MODIFY a.go"},
		{"Update a.go (line 3) as needed", "possible a.go"},
		{"Update the header in a.go by hand if it differs", "possible a.go"},
		{"Update a.go to stop if the list is empty", "MODIFY a.go"},
		{"Wrap the call in a.go with a lock if it is shared", "MODIFY a.go"},
		{"Delete a.go if nothing uses it", "possible a.go"},
		{"Add a temporary log to a.go", "possible a.go"},
		{"Remove the temporary log from a.go", "MODIFY a.go"},
		{"Add a field to a.go for the temporary folder", "MODIFY a.go"},
		{"Update a.go by hand (if time allows)", "possible a.go"},
		{"- [ ]* Add a.go", "possible a.go"},
	})
}

func TestWhichSentencesAskForWork(t *testing.T) {
	checkExamples(t, []example{
		{"Sort the rows in a.go", "possible a.go"},
		{"- [ ] Sort the rows in a.go", "MODIFY a.go"},
		{"## Files to modify\n- Sort all of the rows by date in a.go", "MODIFY a.go"},
		{"- [ ] Check the rows in a.go", "possible a.go"},
		{"- [ ] Test the flag in a_test.go", "MODIFY a_test.go"},
		{"- [ ] Test the flag in a.go", "possible a.go"},
		{"- [ ] Test the flag with a_test.go", "possible a_test.go"},
		{"- [ ] Run the cases in a_test.go", "possible a_test.go"},
		{"Test the flag in a_test.go", "possible a_test.go"},
		{"In a.go, add the flag", "MODIFY a.go"},
		{"In a.go, the flag is lost", "possible a.go"},
		{"- [ ] In a.go, sort by date", "MODIFY a.go"},
		{"In the handler, add the flag to a.go", "MODIFY a.go"},
		{"- [ ] Parse default a.json", "possible a.json"},
		{"When a user signs in, add a row to a.json", "possible a.json"},
		{"- [ ] Test the flag using a_test.go", "possible a_test.go"},
		{"- [ ] Test the rows (slow) at a_test.go", "possible a_test.go"},
		{"- [ ] In a.go, see the rows in b.go", "possible a.go, possible b.go"},
	})
}

func TestClauses(t *testing.T) {
	checkExamples(t, []example{
		{"Read a.go and update b.go", "MODIFY b.go, possible a.go"},
		{"Run the linter, then update a.go", "MODIFY a.go"},
		{"Update a.go, then run the tests in b.go", "MODIFY a.go, possible b.go"},
		{"Update a.go and check the rows in b.go", "MODIFY a.go, possible b.go"},
		{"Update a.go and delete b.go", "MODIFY a.go, DELETE b.go"},
		{"Users sign in and update rows in a.go", "possible a.go"},
		{"Today, new users land in a.go", "possible a.go"},
		{"Add the flag; it is parsed in a.go", "possible a.go"},
		{"Add the flag (parsed in a.go) to b.go", "MODIFY b.go, possible a.go"},
		{"Read a.go and the update in b.go", "possible a.go, possible b.go"},
		{"Add a field and label in a.go", "MODIFY a.go"},
	})
}

func TestThePlaceOfWork(t *testing.T) {
	checkExamples(t, []example{
		{"Update a.go to call the helper in b.go", "MODIFY a.go, possible b.go"},
		{"Add a field in a.go and a label in b.go", "MODIFY a.go, MODIFY b.go"},
		{"Add a field to a.go, a label to b.go", "MODIFY a.go, MODIFY b.go"},
		{"Add a field to a.go and a link at b.go", "MODIFY a.go, possible b.go"},
		{"Move the helper from a.go to b.go", "MODIFY a.go, MODIFY b.go"},
		{"Add a cache to a.go, using the helper in b.go", "MODIFY a.go, possible b.go"},
		{"Add a cache using a map in a.go", "MODIFY a.go"},
		{"Add a cache using the map in a.go as its store", "possible a.go"},
		{"Add a cache using the map in a.go (line 3)", "MODIFY a.go"},
		{"Add a field that points at the rows under a.go", "possible a.go"},
		{"Add a cache like the one in a.go", "possible a.go"},
		{"Update the parser (a.go)", "MODIFY a.go"},
		{"Update the parser (design.md)", "possible design.md"},
		{"Add the flag to a.go", "MODIFY a.go"},
		{"- [ ] Fall back to a.json", "possible a.json"},
		{"Move a.go to b.go", "DELETE a.go, CREATE b.go"},
		{"Move the helper in a.go to b.go", "MODIFY a.go, MODIFY b.go"},
		{"Move a.go to the end", "MODIFY a.go"},
		{"Rename a.go → b.go", "DELETE a.go, CREATE b.go"},
	})
}

func TestFilesThatAreOnlyUsed(t *testing.T) {
	checkExamples(t, []example{
		{"Import a.go", "possible a.go"},
		{"Import the helper in a.go", "MODIFY a.go"},
		{"Add a.json to .gitignore", "possible a.json, MODIFY .gitignore"},
		{"Add a.go to `src/`", "CREATE a.go, possible src/"},
		{"Create a.json in b.go", "CREATE a.json, possible b.go"},
		{"Update a.go with b.go", "MODIFY a.go, possible b.go"},
		{"Write the results to out.json", "possible out.json"},
		{"- [ ] Save the totals in data/totals.csv", "possible data/totals.csv"},
		{"Write the handler in a.go", "MODIFY a.go"},
		{"### a.go\nSet the flag in out.json", "MODIFY a.go, possible out.json"},
		{"### a.go\nUpdate the version in package.json", "MODIFY a.go, MODIFY package.json"},
		{"Write config.json", "CREATE config.json"},
		{"Add the script to package.json", "MODIFY package.json"},
		{"Write tests for the functions in parser.py", "possible parser.py"},
		{"Write tests for the functions in `latest.py`", "possible latest.py"},
		{"Write tests for the functions in `inspect.py`", "possible inspect.py"},
		{"Write tests for the functions in test_parser.py", "MODIFY test_parser.py"},
		{"Write tests for the functions in `tests\\parser.py`", "MODIFY tests\\parser.py"},
		{"Write tests for the functions in parser.rs", "MODIFY parser.rs"},
		{"Add a test helper to parser.py", "MODIFY parser.py"},
		{"Support for dates goes in parser.py", "MODIFY parser.py"},
		{"## Verification\nAdd a case to a_test.go", "possible a_test.go"},
		{"## Risks\nAdd a case to a_test.go", ""},
	})
}

func TestEveryPathInAStepIsAtLeastPossible(t *testing.T) {
	checkExamples(t, []example{
		{"1. Export X from `a.py`", "possible a.py"},
		{"1. Call it from `a.py`", "possible a.py"},
		{"1. Use it in `a.py`", "possible a.py"},
		{"1. Cover it in `test_a.py`", "possible test_a.py"},
		{"1. Accept `-v` in `a.py`", "possible a.py"},
		{"- [ ] Frobnicate the cache (see `a.py`)", "possible a.py"},
		{"- [ ] Run: `a.py`", "possible a.py"},
		{"### Cover it in `a.py`\n## Notes\n- [ ] Use it in `b.py`", "MODIFY a.py, possible b.py"},
		{"Input: `spec.md`", ""},
		{"## Context\n- It is called from `a.py`", ""},
		{"## Out of scope\nA faster way than that of `a.py`\n## Steps\nUpdate `a.py`", "MODIFY a.py"},
	})
}

func TestATaskSetsUpTheFilesAfterWith(t *testing.T) {
	checkExamples(t, []example{
		{"- [ ] T001 Initialize the docs site with mkdocs.yml and docs/index.md", "CREATE mkdocs.yml, CREATE docs/index.md"},
		{"- [ ] T002 Compare the totals with `old.csv`", "possible old.csv"},
		{"Initialize the client with `keys.json`", "possible keys.json"},
	})
}

func TestARouteIsNoFile(t *testing.T) {
	checkExamples(t, []example{
		{"Add the route `/static/app.js` in `server.go`", "possible /static/app.js, MODIFY server.go"},
		{"### GET `/static/app.js`", "possible /static/app.js"},
		{"Update `/home/me/shop/app.js` and `/src/a.go`", "MODIFY /home/me/shop/app.js, MODIFY /src/a.go"},
		{"## Files to modify\n- `/src/app.js`", "MODIFY /src/app.js"},
	})
}

func TestOtherLanguages(t *testing.T) {
	checkExamples(t, []example{
		{"`a.ts` を作成する", "CREATE a.ts"},
		{"`a.ts` を参考に `b.ts` を修正する", "MODIFY b.ts, possible a.ts"},
		{"参考 `a.py`，在 `b.py` 中添加路由", "MODIFY b.py, possible a.py"},
		{"无需修改 `a.py`", ""},
		{"`a.ts` に `b.ts` の型を追加", "MODIFY a.ts, possible b.ts"},
		{"`a.ts` に型を、`b.ts` に関数を追加", "MODIFY a.ts, MODIFY b.ts"},
		{"必要に応じて `a.ts` を修正する", "possible a.ts"},
		{"a.tsを修正する", "MODIFY a.ts"},
		{"資料/設計.md を修正する", "MODIFY 資料/設計.md"},
		{"Die Prüfung in `a.ts` ergänzen", "MODIFY a.ts"},
		{"## Files to modify\n- `a.ts` を参考に", "possible a.ts"},
		{"`a.ts` の型を修正する", "MODIFY a.ts"},
		{"`a.py`、`b.py` を修正する", "MODIFY a.py, MODIFY b.py"},
		{"修改 a.py—添加路由", "MODIFY a.py"},
		{"## Files to modify\n- `a.ts` の型", "MODIFY a.ts"},
	})
}
