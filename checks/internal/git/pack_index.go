package git

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"os"
	"sort"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
)

// A pack's index, version 2, has these parts in this order:
//
//	signature     8 bytes
//	fan-out table for each byte value, the number of ids that begin with that value or a lower one
//	ids           sorted
//	checksums     one for each id
//	offsets       one for each id: where its object is in the pack
//	large offsets for the objects past 2 GiB
const (
	indexSignature  = "\xfftOc\x00\x00\x00\x02"
	fanOutEntrySize = 4
	idsStart        = len(indexSignature) + 256*fanOutEntrySize
	checksumSize    = 4
	offsetSize      = 4
	largeOffsetSize = 8
	// largeOffsetFlag marks an offset whose other bits are a position among the large offsets.
	largeOffsetFlag = 1 << 31
)

var errIndexFormat = errors.New("the pack's index is not of version 2")

// packIndex searches an index on disk. go-git's storage first decodes every index
// whole, which in a large repository costs more than all the rest of a check.
type packIndex struct {
	file   *os.File
	fanOut []byte
}

func openPackIndex(path string) (*packIndex, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	index := &packIndex{file: file}
	fanOut, ok := bytes.CutPrefix(index.read(0, idsStart), []byte(indexSignature))
	if !ok {
		_ = file.Close()
		return nil, errIndexFormat
	}
	index.fanOut = fanOut
	return index, nil
}

// read gives zeros for what cannot be read. They match no id and no object.
func (x *packIndex) read(start, size int) []byte {
	data := make([]byte, size)
	_, _ = x.file.ReadAt(data, int64(start))
	return data
}

// countBelow counts the ids whose first byte is less than value.
func (x *packIndex) countBelow(value int) int {
	if value == 0 {
		return 0
	}
	return int(binary.BigEndian.Uint32(x.fanOut[(value-1)*fanOutEntrySize:]))
}

// find returns where an object is in the pack.
func (x *packIndex) find(id plumbing.Hash) (offset int64, found bool) {
	// Search only the ids that have the same first byte.
	start := x.countBelow(int(id[0]))
	end := x.countBelow(int(id[0]) + 1)
	position, found := sort.Find(end-start, func(i int) int {
		return bytes.Compare(id[:], x.read(idsStart+(start+i)*idSize, idSize))
	})
	if !found {
		return 0, false
	}
	return x.offsetAt(start + position), true
}

// idsBeginningWith returns at most two, which is enough to tell that a short id is ambiguous.
func (x *packIndex) idsBeginningWith(prefix string) []string {
	idAt := func(position int) string { return hex.EncodeToString(x.read(idsStart+position*idSize, idSize)) }
	total := x.countBelow(256)
	first := sort.Search(total, func(i int) bool { return idAt(i) >= prefix })
	var ids []string
	for i := first; i < min(first+2, total) && strings.HasPrefix(idAt(i), prefix); i++ {
		ids = append(ids, idAt(i))
	}
	return ids
}

// offsetAt returns the offset that belongs to the id at a position in the sorted list.
func (x *packIndex) offsetAt(position int) int64 {
	total := x.countBelow(256)
	offsetsStart := idsStart + total*(idSize+checksumSize)
	offset := binary.BigEndian.Uint32(x.read(offsetsStart+position*offsetSize, offsetSize))
	if offset&largeOffsetFlag == 0 {
		return int64(offset)
	}
	largeOffsetsStart := offsetsStart + total*offsetSize
	largePosition := int(offset &^ largeOffsetFlag)
	return int64(binary.BigEndian.Uint64(x.read(largeOffsetsStart+largePosition*largeOffsetSize, largeOffsetSize)))
}
