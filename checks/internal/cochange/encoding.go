package cochange

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"hash/crc32"
	"slices"
)

// savedIndex is stored as a gob, because JSON would take longer to read than the ranking takes. A CRC-32 follows it.
type savedIndex struct {
	Header, Tip string
	History     history
}

func encodeIndex(h *history, header, tip string) []byte {
	var data bytes.Buffer
	// Encoding these types cannot fail.
	_ = gob.NewEncoder(&data).Encode(savedIndex{Header: header, Tip: tip, History: *h})
	return binary.BigEndian.AppendUint32(data.Bytes(), crc32.ChecksumIEEE(data.Bytes()))
}

// decodeIndex fails if the data is damaged or has another header.
func decodeIndex(data []byte, header string) (h *history, tip string, ok bool) {
	end := len(data) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(data[:end]) != binary.BigEndian.Uint32(data[end:]) {
		return nil, "", false
	}
	var saved savedIndex
	err := gob.NewDecoder(bytes.NewReader(data)).Decode(&saved)
	return &saved.History, saved.Tip, err == nil && saved.Header == header && saved.History.hasAllPaths()
}

// hasAllPaths reports whether each id of a file stands for a path.
func (h *history) hasAllPaths() bool {
	ids := slices.Clone(h.Tree)
	for _, c := range h.Commits {
		ids = append(ids, c.Files...)
		for _, renamed := range c.Renames {
			ids = append(ids, renamed.From, renamed.To)
		}
	}
	return !slices.ContainsFunc(ids, func(id fileID) bool { return id < 0 || int(id) >= len(h.Paths) })
}
