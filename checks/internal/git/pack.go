package git

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-git/go-git/v5/plumbing"
	"github.com/go-git/go-git/v5/plumbing/format/packfile"
)

const (
	// maxDeltaDepth is git's own limit on a chain of deltas. It stops a loop in a damaged pack.
	maxDeltaDepth     = 4095
	maxPackCacheBytes = 8 << 20
)

var errNotInPack = errors.New("the object is not in this pack")

// pack reads the objects of one pack file. An object is stored whole, or as a delta from another one.
type pack struct {
	index *packIndex
	file  *os.File
	// scanner is made on first use.
	scanner *packfile.Scanner
	// cache holds objects by offset, because many deltas share a base.
	cache      map[int64]object
	cacheBytes int
}

// openPacksIn skips any pack that it cannot read, such as one with an index of version 1.
func openPacksIn(folder string) []*pack {
	var packs []*pack
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		name, isIndex := strings.CutSuffix(entry.Name(), ".idx")
		if !isIndex {
			continue
		}
		if p, err := openPack(filepath.Join(folder, name)); err == nil {
			packs = append(packs, p)
		}
	}
	return packs
}

func openPack(pathWithoutExtension string) (*pack, error) {
	index, err := openPackIndex(pathWithoutExtension + ".idx")
	if err != nil {
		return nil, err
	}
	file, err := os.Open(pathWithoutExtension + ".pack")
	if err != nil {
		_ = index.file.Close()
		return nil, err
	}
	return &pack{index: index, file: file, cache: map[int64]object{}}, nil
}

func (p *pack) close() {
	_ = p.index.file.Close()
	_ = p.file.Close()
}

// readByID reads an object. depth counts the deltas that have led to it.
func (p *pack) readByID(id plumbing.Hash, depth int) (object, error) {
	offset, found := p.index.find(id)
	if !found {
		return object{}, errNotInPack
	}
	return p.readAt(offset, depth)
}

func (p *pack) readAt(offset int64, depth int) (object, error) {
	if cached, ok := p.cache[offset]; ok {
		return cached, nil
	}
	if offset <= 0 || depth > maxDeltaDepth {
		return object{}, errNotInPack
	}
	header, data, err := p.readStored(offset)
	if err != nil {
		return object{}, err
	}
	found := object{kind: header.Type, content: data}
	if header.Type.IsDelta() {
		found, err = p.applyDelta(header, data, depth)
		if err != nil {
			return object{}, err
		}
	}
	p.addToCache(offset, found)
	return found, nil
}

// readStored returns the data at an offset, decompressed. It may be a delta.
func (p *pack) readStored(offset int64) (*packfile.ObjectHeader, []byte, error) {
	if p.scanner == nil {
		p.scanner = packfile.NewScanner(p.file)
	}
	header, err := p.scanner.SeekObjectHeader(offset)
	if err != nil {
		return nil, nil, err
	}
	// A damaged header may claim any length.
	const mostReserved = 1 << 20
	var data bytes.Buffer
	data.Grow(int(min(max(header.Length, 0), mostReserved)))
	_, _, err = p.scanner.NextObject(&data)
	return header, data.Bytes(), err
}

func (p *pack) applyDelta(header *packfile.ObjectHeader, delta []byte, depth int) (object, error) {
	var base object
	var err error
	if header.Type == plumbing.OFSDeltaObject {
		base, err = p.readAt(header.OffsetReference, depth+1)
	} else {
		base, err = p.readByID(header.Reference, depth+1)
	}
	if err != nil {
		return object{}, err
	}
	content, err := packfile.PatchDelta(base.content, delta)
	return object{kind: base.kind, content: content}, err
}

// addToCache empties the cache when it is full.
func (p *pack) addToCache(offset int64, o object) {
	p.cacheBytes += len(o.content)
	if p.cacheBytes > maxPackCacheBytes {
		p.cache = map[int64]object{}
		p.cacheBytes = 0
	}
	p.cache[offset] = o
}
