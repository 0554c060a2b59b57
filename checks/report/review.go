package report

// Review is the receipt with what a reviewer needs besides.
type Review struct {
	Done
	// Folder is the project's path, relative to the top of the repository.
	Folder string `json:"folder"`
	// Base is the commit that the findings and the files are measured from.
	Base  string        `json:"base"`
	Plans []Coverage    `json:"plans"`
	Files []ChangedFile `json:"files"`
	// Suppressions are new in this work. They are no findings.
	Suppressions []Suppression `json:"suppressions,omitempty"`
}

// Suppression is a line that switches off a type checker or a linter.
type Suppression struct {
	Path string `json:"path"`
	Line int    `json:"line"`
	Mark string `json:"mark"`
}

// ChangedFile says how many lines of a file were added and removed.
type ChangedFile struct {
	Path    string `json:"path"`
	Change  Change `json:"change"`
	Added   int    `json:"added"`
	Removed int    `json:"removed"`
	// Uncounted is set for a file that is binary, or whose lines could not be counted.
	Uncounted bool `json:"uncounted,omitempty"`
}
