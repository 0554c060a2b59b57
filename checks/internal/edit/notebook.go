package edit

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/checks/gate"
)

const codeCellType = "code"

func isNotebook(path string) bool { return strings.EqualFold(filepath.Ext(path), ".ipynb") }

// notebookCode joins the code cells of a Jupyter notebook, after making the change if it is not nil.
// Text that is not JSON is returned as it is.
func notebookCode(notebook string, change *gate.Cell) string {
	if !json.Valid([]byte(notebook)) {
		return notebook
	}
	cells := parseCells(notebook)
	if change != nil {
		cells = changeCell(cells, *change)
	}
	var code strings.Builder
	for _, cell := range cells {
		if cell.Type == codeCellType {
			code.WriteString(cell.Source + "\n")
		}
	}
	return code.String()
}

func parseCells(notebook string) []gate.Cell {
	var cells []gate.Cell
	for i, cell := range gjson.Get(notebook, "cells").Array() {
		// The source is a list of lines or one string. Array accepts both.
		var source strings.Builder
		for _, line := range cell.Get("source").Array() {
			source.WriteString(line.Str)
		}
		// Cells of older notebooks have no id, so hosts name them by position.
		id := cmp.Or(cell.Get("id").Str, fmt.Sprint("cell-", i))
		cells = append(cells, gate.Cell{ID: id, Type: cell.Get("cell_type").Str, Source: source.String()})
	}
	return cells
}

// changeCell inserts, removes or replaces a cell. If no cell has the id, new text becomes the first cell.
func changeCell(cells []gate.Cell, change gate.Cell) []gate.Cell {
	index := slices.IndexFunc(cells, func(cell gate.Cell) bool { return cell.ID == change.ID })
	found := index >= 0
	newCell := gate.Cell{Type: cmp.Or(change.Type, codeCellType), Source: change.Source}
	switch {
	case change.Inserts:
		return slices.Insert(cells, index+1, newCell)
	case change.Removes && found:
		return slices.Delete(cells, index, index+1)
	case change.Removes:
		return cells
	case !found:
		return slices.Insert(cells, 0, newCell)
	}
	cells[index].Source = change.Source
	cells[index].Type = cmp.Or(change.Type, cells[index].Type)
	return cells
}
