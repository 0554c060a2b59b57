package releasetest

import (
	"encoding/base64"
	"fmt"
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
)

var (
	textTime = regexp.MustCompile(`\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d`)
	unixTime = regexp.MustCompile(`"time":\d{10}\b`)
)

// pack returns the fixture of a project.
func pack(p project) []byte {
	folder := filepath.Dir(p.Dir)
	placeholders := strings.NewReplacer(folder, folderPlaceholder, testbed.Bin, binariesPlaceholder)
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
		encoding := "text"
		endsWithNewline := content == "" || strings.HasSuffix(content, "\n")
		if !utf8.ValidString(content) || !endsWithNewline {
			encoding = "base64"
			content = base64.StdEncoding.EncodeToString([]byte(content)) + "\n"
		}
		header := fmt.Sprintf("%s %s %s", name, info.ModTime().UTC().Format(time.RFC3339Nano), encoding)
		archive.Files = append(archive.Files, txtar.File{Name: header, Data: []byte(content)})
	}
	return txtar.Format(&archive)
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

// isRebuiltByGit is true of everything in .git but HEAD and the reflogs, which a fast-export stream lacks.
func isRebuiltByGit(name string) bool {
	inGit, ok := strings.CutPrefix(name, "project/.git/")
	return ok && inGit != "HEAD" && !strings.HasPrefix(inGit, "logs/")
}

// unpack restores a fixture into an empty project. It moves every time forward as if the fixture were recorded a
// minute ago, so that no result depends on today's date.
func unpack(p project, fixture []byte) {
	archive := txtar.Parse(fixture)
	recorded, err := time.Parse(time.RFC3339, strings.TrimSpace(string(archive.Comment)))
	must(p, err)
	shift := (time.Since(recorded) - time.Minute).Truncate(time.Second)
	folder := filepath.Dir(p.Dir)
	paths := strings.NewReplacer(folderPlaceholder, folder, binariesPlaceholder, testbed.Bin)

	p.Git("init", "-q", "-b", "main")
	for _, file := range archive.Files {
		if file.Name == historyEntry {
			if result := p.Run(string(file.Data), "git", "fast-import", "--quiet"); result.Status != 0 {
				p.Fatal(result.Stderr)
			}
			continue
		}
		header := strings.Fields(file.Name)
		path := filepath.Join(folder, header[0])
		modified, err := time.Parse(time.RFC3339Nano, header[1])
		must(p, err)
		content := file.Data
		if header[2] == "base64" {
			content, err = base64.StdEncoding.DecodeString(string(content))
			must(p, err)
		}
		p.Write(path, shiftTimes(p, paths.Replace(string(content)), shift))
		must(p, os.Chtimes(path, modified.Add(shift), modified.Add(shift)))
	}
	// This builds git's index from HEAD.
	p.Git("reset", "-q")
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
