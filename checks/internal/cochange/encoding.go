package cochange

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"strings"
)

// The index is binary, because JSON would take longer to read than the ranking takes. It holds, in order:
//
//   - a line of text: the header, then the hash of the tip
//   - the size of the paths, then the paths with a zero byte between them
//   - the list of the files at the tip
//   - for each commit: its id, the list of its files, and the list of its renames as old, new, old, new
//   - a CRC-32 of all this
//
// Each number is a varint. A list is its length, then that many file ids.

const pathSeparator = "\x00"

func encodeIndex(h *history, header, tip string) []byte {
	data := []byte(header + tip + "\n")
	paths := strings.Join(h.paths, pathSeparator)
	data = binary.AppendUvarint(data, uint64(len(paths)))
	data = append(data, paths...)
	data = appendFiles(data, h.tree)
	for _, c := range h.commits {
		data = binary.AppendUvarint(data, uint64(c.id))
		data = appendFiles(data, c.files)
		data = appendRenames(data, c.renames)
	}
	return binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func appendFiles(data []byte, files []fileID) []byte {
	data = binary.AppendUvarint(data, uint64(len(files)))
	for _, file := range files {
		data = binary.AppendUvarint(data, uint64(file))
	}
	return data
}

func appendRenames(data []byte, renames []rename) []byte {
	var files []fileID
	for _, renamed := range renames {
		files = append(files, renamed.from, renamed.to)
	}
	return appendFiles(data, files)
}

// decodeIndex fails if the data is damaged or has another header.
func decodeIndex(data []byte, header string) (h *history, tip string, ok bool) {
	content, ok := verifyChecksum(data)
	if !ok {
		return nil, "", false
	}
	content, ok = bytes.CutPrefix(content, []byte(header))
	if !ok {
		return nil, "", false
	}
	tipLine, body, _ := bytes.Cut(content, []byte("\n"))

	d := decoder{data: body}
	h = &history{}
	h.paths = d.paths()
	h.tree = d.files()
	for len(d.data) > 0 && !d.damaged {
		id := commitID(d.number())
		files := d.files()
		renames := d.renames()
		h.commits = append(h.commits, commit{id: id, files: files, renames: renames})
	}
	return h, string(tipLine), !d.damaged
}

// verifyChecksum returns the data without its checksum, and whether that is right.
func verifyChecksum(data []byte) ([]byte, bool) {
	end := len(data) - crc32.Size
	if end < 0 {
		return nil, false
	}
	return data[:end], crc32.ChecksumIEEE(data[:end]) == binary.BigEndian.Uint32(data[end:])
}

// decoder reads the body of an index. It returns zero for a number that is damaged, and notes the damage.
type decoder struct {
	data      []byte
	pathCount int
	damaged   bool
}

func (d *decoder) number() uint64 {
	number, size := binary.Uvarint(d.data)
	if size <= 0 {
		d.damaged = true
		return 0
	}
	d.data = d.data[size:]
	return number
}

// length reads the length of something that must fit in the remaining data.
func (d *decoder) length() int {
	length := d.number()
	if length > uint64(len(d.data)) {
		d.damaged = true
		return 0
	}
	return int(length)
}

func (d *decoder) paths() []string {
	size := d.length()
	paths := strings.Split(string(d.data[:size]), pathSeparator)
	d.data = d.data[size:]
	d.pathCount = len(paths)
	return paths
}

func (d *decoder) files() []fileID {
	files := make([]fileID, d.length())
	for i := range files {
		id := d.number()
		if id >= uint64(d.pathCount) {
			d.damaged = true
			return nil
		}
		files[i] = fileID(id)
	}
	return files
}

func (d *decoder) renames() []rename {
	files := d.files()
	renames := make([]rename, len(files)/2)
	for i := range renames {
		renames[i] = rename{from: files[2*i], to: files[2*i+1]}
	}
	return renames
}
