package releasetest

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// A fixture is a txtar archive of a project and its user's home folder. Its comment is the time of recording, and each
// entry is named "PATH MODIFICATION-TIME ENCODING". The git history is a fast-export stream, which keeps its hashes.
const historyEntry = "history"

// These stand for absolute paths, which differ in every run.
const (
	folderPlaceholder   = "@FOLDER@"
	binariesPlaceholder = "@BINARIES@"
	// digestPlaceholder stands for the digest of the project's path, which names its record of consent.
	digestPlaceholder = "@DIGEST@"
)

// largeFile is the size from which an entry is compressed.
const largeFile = 64 << 10

func pathDigest(p project) string { return fmt.Sprintf("%.16x", sha256.Sum256([]byte(p.Dir))) }

var (
	textTime = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d`)
	unixTime = regexp.MustCompile(`"time":\d{10}\b`)
)

// pack returns the fixture of a project.
func pack(p project) []byte {
	folder := filepath.Dir(p.Dir)
	placeholders := strings.NewReplacer(folder, folderPlaceholder, testbed.Bin, binariesPlaceholder, pathDigest(p), digestPlaceholder)
	archive := txtar.Archive{
		Comment: []byte(time.Now().UTC().Format(time.RFC3339) + "\n"),
		Files:   []txtar.File{{Name: historyEntry, Data: []byte(p.Git("fast-export", "--all") + "\n")}},
	}
	for _, name := range listFiles(p) {
		if isRebuiltByGit(name) || name == mockJudgeFile {
			continue
		}
		path := filepath.Join(folder, name)
		info, err := os.Stat(path)
		must(p, err)
		content := placeholders.Replace(p.Read(path))
		if strings.Contains(content, os.TempDir()) {
			p.Fatalf("%s holds a path of this machine:\n%s", name, content)
		}
		encoding, data := encode(p, content)
		header := fmt.Sprintf("%s %s %s", placeholders.Replace(name), info.ModTime().UTC().Format(time.RFC3339Nano), encoding)
		archive.Files = append(archive.Files, txtar.File{Name: header, Data: []byte(data)})
	}
	return txtar.Format(&archive)
}

// encode makes text that ends with a newline, as an entry must.
func encode(p project, content string) (encoding, data string) {
	endsWithNewline := content == "" || strings.HasSuffix(content, "\n")
	switch {
	case len(content) >= largeFile:
		var compressed bytes.Buffer
		writer := gzip.NewWriter(&compressed)
		_, err := io.WriteString(writer, content)
		must(p, errors.Join(err, writer.Close()))
		return "gzip", base64.StdEncoding.EncodeToString(compressed.Bytes()) + "\n"
	case !utf8.ValidString(content) || !endsWithNewline:
		return "base64", base64.StdEncoding.EncodeToString([]byte(content)) + "\n"
	default:
		return "text", content
	}
}

func decode(p project, encoding string, data []byte) string {
	var reader io.Reader = bytes.NewReader(data)
	if encoding != "text" {
		reader = base64.NewDecoder(base64.StdEncoding, reader)
	}
	if encoding == "gzip" {
		var err error
		reader, err = gzip.NewReader(reader)
		must(p, err)
	}
	content, err := io.ReadAll(reader)
	must(p, err)
	return string(content)
}

// listFiles lists the files of the project and the home folder, from their common parent.
func listFiles(p project) []string {
	var names []string
	err := fs.WalkDir(os.DirFS(filepath.Dir(p.Dir)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	must(p, err)
	return names
}

// isRebuiltByGit is true of what a fast-export stream holds, and of what git init and git reset make.
func isRebuiltByGit(name string) bool {
	inGit, ok := strings.CutPrefix(name, "project/.git/")
	if !ok {
		return false
	}
	first, _, _ := strings.Cut(inGit, "/")
	if first == "worktrees" {
		return filepath.Base(inGit) == "index"
	}
	return first != "HEAD" && first != "logs" && !strings.HasPrefix(first, "gatehouse")
}

// unpack restores a fixture into an empty project. It moves every time forward as if the fixture were recorded a
// minute ago, so that no result depends on today's date.
func unpack(p project, fixture []byte) {
	archive := txtar.Parse(fixture)
	recorded, err := time.Parse(time.RFC3339, strings.TrimSpace(string(archive.Comment)))
	must(p, err)
	shift := (time.Since(recorded) - time.Minute).Truncate(time.Second)
	folder := filepath.Dir(p.Dir)
	paths := strings.NewReplacer(folderPlaceholder, folder, binariesPlaceholder, testbed.Bin, digestPlaceholder, pathDigest(p))

	p.Git("init", "-q", "-b", "main")
	for _, file := range archive.Files {
		if file.Name == historyEntry {
			if result := p.Run(string(file.Data), "git", "fast-import", "--quiet"); result.Status != 0 {
				p.Fatal(result.Stderr)
			}
			continue
		}
		header := strings.Fields(file.Name)
		path := filepath.Join(folder, paths.Replace(header[0]))
		modified, err := time.Parse(time.RFC3339Nano, header[1])
		must(p, err)
		content := decode(p, header[2], file.Data)
		p.Write(path, shiftTimes(p, paths.Replace(content), shift))
		must(p, os.Chtimes(path, modified.Add(shift), modified.Add(shift)))
	}
	for line := range strings.Lines(p.Git("worktree", "list", "--porcelain")) {
		if top, ok := strings.CutPrefix(strings.TrimSpace(line), "worktree "); ok {
			// This builds git's index from HEAD.
			p.In(top).Git("reset", "-q")
		}
	}
}

func shiftTimes(p project, content string, shift time.Duration) string {
	content = textTime.ReplaceAllStringFunc(content, func(text string) string {
		const layout = "2006-01-02T15:04:05"
		parsed, err := time.Parse(layout, text)
		must(p, err)
		return parsed.Add(shift).Format(layout)
	})
	return unixTime.ReplaceAllStringFunc(content, func(field string) string {
		key, number, _ := strings.Cut(field, ":")
		seconds, err := strconv.ParseInt(number, 10, 64)
		must(p, err)
		return fmt.Sprintf("%s:%d", key, time.Unix(seconds, 0).Add(shift).Unix())
	})
}
