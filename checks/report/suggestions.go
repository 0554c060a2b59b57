package report

// Suggestions are files that may need a change along with the given files.
type Suggestions struct {
	Suggestions []Suggestion `json:"suggestions" jsonschema:"the likeliest first"`
	Files       []string     `json:"files" jsonschema:"the files that they go with"`
	Message     string       `json:"message,omitempty" jsonschema:"why there are few or none"`
}

// Suggestion is one suggested file, with the reason for it.
type Suggestion struct {
	Path  string  `json:"path"`
	Score float64 `json:"score" jsonschema:"between 0 and 1; it orders the files, and is no probability"`
	Why   string  `json:"why"`
}
