package mcpserver

import (
	"context"
	"errors"

	"github.com/gatehouse/gatehouse/checks"
	"github.com/gatehouse/gatehouse/checks/gate"
)

type checkEditArguments struct {
	Path       string  `json:"path" jsonschema:"The file to change or create."`
	Content    *string `json:"content,omitempty" jsonschema:"Its whole new text. Give this, or old_string and new_string."`
	OldString  *string `json:"old_string,omitempty" jsonschema:"The text to replace."`
	NewString  string  `json:"new_string,omitempty" jsonschema:"What replaces it."`
	ReplaceAll bool    `json:"replace_all,omitempty" jsonschema:"Replace every occurrence."`
	dirArgument
}

var checkEdit = tool[checkEditArguments, gate.Verdict]{
	name:  "check_edit",
	title: "Check an edit before making it",
	description: "Call this before an edit that test-driven development may not allow. It gives the hook's verdict " +
		"and the legal next step, and changes nothing.",
	readOnly: true,
	call: func(ctx context.Context, w checks.Workspace, args checkEditArguments) (gate.Verdict, error) {
		hasContent := args.Content != nil
		hasReplacement := args.OldString != nil
		if hasContent == hasReplacement {
			return gate.Verdict{}, errors.New("give either content, or old_string and new_string")
		}
		file := gate.File{Path: args.Path, Content: args.Content}
		if hasReplacement {
			file.Replacements = []gate.Replacement{{Old: *args.OldString, New: args.NewString, All: args.ReplaceAll}}
		}
		return w.CheckEdit(ctx, file)
	},
	text: verdictText,
}
