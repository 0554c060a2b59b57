package project

import (
	"errors"
	"os"
)

func openUnlessLink(string) (*os.File, error) { return nil, errors.ErrUnsupported }
