package edit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/gate"
)

// codeCells joins a notebook's code, after a change to one cell if there is one.
func codeCells(notebook string, change *gate.Cell) string {
	if !json.Valid([]byte(notebook)) {
		return notebook
	}
	var cells []gate.Cell
	for i, cell := range gjson.Get(notebook, "cells").Array() {
		var text strings.Builder
		for _, line := range cell.Get("source").Array() {
			text.WriteString(line.Str)
		}
		cells = append(cells, gate.Cell{ID: cmp.Or(cell.Get("id").Str, fmt.Sprint("cell-", i)), Type: cell.Get("cell_type").Str, Source: text.String()})
	}
	if change != nil {
		switch at := slices.IndexFunc(cells, func(cell gate.Cell) bool { return cell.ID == change.ID }); {
		case change.Inserts || at < 0 && !change.Removes:
			cells = slices.Insert(cells, at+1, gate.Cell{Type: cmp.Or(change.Type, "code"), Source: change.Source})
		case change.Removes && at >= 0:
			cells = slices.Delete(cells, at, at+1)
		case at >= 0:
			cells[at].Source, cells[at].Type = change.Source, cmp.Or(change.Type, cells[at].Type)
		}
	}
	var code strings.Builder
	for _, cell := range cells {
		if cell.Type == "code" {
			code.WriteString(cell.Source + "\n")
		}
	}
	return code.String()
}
