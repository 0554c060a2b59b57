package plan

import "testing"

func TestCodeBlocks(t *testing.T) {
	checkExamples(t, []example{
		{"```\nMODIFY a.go:\nCREATE: b.go\n```", "MODIFY a.go, CREATE b.go"},
		{"```python\nMODIFY a.go\n```", ""},
		{"```\nupdate a.go\n```", ""},
		{"```\nUPDATE users\ncat a.sql # CREATE\n```", ""},
		{"## Risks\n```\nMODIFY a.go\n```", ""},
		{"## README.md\n```\nMODIFY a.go\n```", "MODIFY README.md"},
	})
}

func TestTrees(t *testing.T) {
	checkExamples(t, []example{
		{"```\nshop/\n├── api/\n│   └── a.go # NEW\n\n└── b.go # Update the routes\n```", "CREATE api/a.go, MODIFY b.go"},
		{"```\nsrc/api/\n  a.go # Routes (new)\n```", "CREATE src/api/a.go"},
		{"```\napi/\n  a.go # new\nweb/\n  b.go # new\n```", "CREATE api/a.go, CREATE web/b.go"},
		{"```\na.go # new\n```", "CREATE a.go"},
		{"```\na.go # Creates users\nb.go # Users can update names\nc.go # What users delete\n```", ""},
		{"```\na.go # maybe\n```", "possible a.go"},
		{"```\nsrc/api/ # new\n  v1/\n    a.go\n  b.go # unchanged\n```", "CREATE src/api/v1/a.go"},
		{"```\nmake all\nmake test\na.go # new\n```", ""},
		{"## Files\n```\na.go\n```", ""},
		{"## New files\n```\na.go\nb.go # unchanged\n```", "CREATE a.go"},
		{"## New files\n```\na.go\nb.go # new\n```", "CREATE b.go"},
		{"Create this structure:\n```\na.go\n```", "CREATE a.go"},
		{"Create it with the help of:\n```\na.go\n```", ""},
		{"## Context\n```\na.go # new\n```", ""},
		{"## Later\n### Desired tree\n```\na.go # new\n```", "possible a.go"},
		{"```\na.go # Add a parser\n```", "MODIFY a.go"},
		{"## Desired tree\n```\na.go\nb.go # new\n```", "CREATE b.go"},
		{"## Key files\n```\na.go\n```", ""},
	})
}

func TestFrontMatterAndTags(t *testing.T) {
	checkExamples(t, []example{
		{"---\nfiles_modified: [a.go, \"b.go\"]\n---", "MODIFY a.go, MODIFY b.go"},
		{"---\nchanges:\n  - bin/setup\n  - a.go:12\n  - b.go # unchanged\n  - client/server split\nreviewers:\n  - team/storage\n---", "MODIFY bin/setup, MODIFY a.go"},
		{"---\nfiles_to_read: [a.go]\nimpact: [b.go]\n---", ""},
		{"---\ntodos:\n  - content: Add a.go\n    note: Add b.go\nother:\n  - content: Add c.go\n---", "CREATE a.go"},
		{"<files>\na.go\n<context>\nb.go", "MODIFY a.go"},
		{"<files>a.go</files>\nb.go", "MODIFY a.go, possible b.go"},
		{"<files>\na.go (new)\n</files>", "CREATE a.go"},
		{"```xml\n<files>a.go</files>\n```", ""},
		{"---\nfiles:\n# all\n  - a.go\n---", "MODIFY a.go"},
		{"<task>\n\n    <files>a.go</files>", "MODIFY a.go"},
	})
}
