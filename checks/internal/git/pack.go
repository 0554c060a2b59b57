package git

import (
	"bytes"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"sort"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
)

// The layout of a pack's index, version 2: a header, a table of counts by first byte, and then
// the sorted ids, their checksums, their offsets, and the offsets that need 64 bits.
const (
	indexHeader = "\xfftOc\x00\x00\x00\x02"
	idsStart    = len(indexHeader) + 256*4
	idSize      = len(plumbing.Hash{})
	wideOffset  = 1 << 31
)

const (
	// longestChain is the most deltas that git stacks.
	longestChain = 4095
	bytesKept    = 8 << 20
)

var errNotInPack = errors.New("the object is not in this pack")

// pack finds objects by searching the index where it lies. go-git's storage decodes
// every index whole, which in a large repository costs more than all the rest of a check.
type pack struct {
	index, data *os.File
	header      []byte
	scanner     *packfile.Scanner
	kept        map[int64]object
	keptSize    int
}

// openPacks passes over any pack that it cannot read, such as one with an index of version 1.
func (r *Repo) openPacks() (packs []*pack) {
	folder := filepath.Join(r.commonDir, "objects", "pack")
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name, isIndex := strings.CutSuffix(filepath.Join(folder, entry.Name()), ".idx")
		if !isIndex {
			continue
		}
		p := &pack{kept: map[int64]object{}}
		p.index, _ = os.Open(name + ".idx")
		p.data, _ = os.Open(name + ".pack")
		r.files = append(r.files, p.index, p.data)
		if p.header = p.indexBytes(0, idsStart); p.data != nil && bytes.HasPrefix(p.header, []byte(indexHeader)) {
			packs = append(packs, p)
		}
	}
	return packs
}

// indexBytes gives zeros for what cannot be read, which match no id and no object.
func (p *pack) indexBytes(start, size int) []byte {
	data := make([]byte, size)
	_, _ = p.index.ReadAt(data, int64(start))
	return data
}

// below counts the ids whose first byte is less than first.
func (p *pack) below(first int) int {
	if first == 0 {
		return 0
	}
	return int(binary.BigEndian.Uint32(p.header[len(indexHeader)+4*(first-1):]))
}

func (p *pack) find(id plumbing.Hash, depth int) (object, error) {
	first, total := p.below(int(id[0])), p.below(256)
	place, found := sort.Find(p.below(int(id[0])+1)-first, func(i int) int {
		return bytes.Compare(id[:], p.indexBytes(idsStart+(first+i)*idSize, idSize))
	})
	if !found {
		return object{}, errNotInPack
	}
	offsets := idsStart + total*(idSize+4)
	offset := int64(binary.BigEndian.Uint32(p.indexBytes(offsets+4*(first+place), 4)))
	if offset >= wideOffset {
		offset = int64(binary.BigEndian.Uint64(p.indexBytes(offsets+4*total+8*int(offset-wideOffset), 8)))
	}
	return p.at(offset, depth)
}

func (p *pack) at(offset int64, depth int) (object, error) {
	if found, ok := p.kept[offset]; ok {
		return found, nil
	}
	if offset <= 0 || depth > longestChain {
		return object{}, errNotInPack
	}
	if p.scanner == nil {
		p.scanner = packfile.NewScanner(p.data)
	}
	header, err := p.scanner.SeekObjectHeader(offset)
	var content bytes.Buffer
	if err == nil {
		_, _, err = p.scanner.NextObject(&content)
	}
	if err != nil {
		return object{}, err
	}
	found := object{kind: header.Type, content: content.Bytes()}
	switch header.Type {
	case plumbing.OFSDeltaObject:
		found, err = p.at(header.OffsetReference, depth+1)
	case plumbing.REFDeltaObject:
		found, err = p.find(header.Reference, depth+1)
	}
	if err == nil && header.Type.IsDelta() {
		found.content, err = packfile.PatchDelta(found.content, content.Bytes())
	}
	if err != nil {
		return object{}, err
	}
	if p.keptSize += len(found.content); p.keptSize > bytesKept {
		p.kept, p.keptSize = map[int64]object{}, 0
	}
	p.kept[offset] = found
	return found, nil
}
