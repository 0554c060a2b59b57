package project

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/rs/zerolog"

	"github.com/gatehouse/gatehouse/checks/gate"
	"github.com/gatehouse/gatehouse/checks/report"
)

const (
	logFile = "activity.log"
	// logLimit is the size at which the log is rotated; one older file is kept.
	logLimit     = 1 << 20
	logTextLimit = 4 << 10
)

// Log appends a verdict to the activity log, one JSON object a line. The log is
// an aid: failing to write it changes no verdict.
func (p *Project) Log(action, conversation string, verdict gate.Verdict) {
	path := p.Local(logFile)
	if p.IsReadOnly() || p.makeLocalFolder() != nil || !p.Contains(path) {
		return
	}
	if isFull(path) {
		_ = p.Locked(logFile, func() error {
			// Another process may have rotated it while this one waited.
			if !isFull(path) {
				return nil
			}
			return os.Rename(path, path+".1")
		})
	}
	file, err := os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return
	}
	defer file.Close()
	if verdict.IsCatch && verdict.Outcome == gate.Pass {
		verdict.Outcome = report.Told
	}
	logger := zerolog.New(file)
	line := logger.Log().
		Int("format", recordFormat).
		Str("time", time.Now().UTC().Format("2006-01-02T15:04:05.000Z")).
		Str("action", action).
		Str("gate", verdict.Gate).
		Str("verdict", string(verdict.Outcome))
	if conversation != "" {
		line.Str("conversation", clip(conversation))
	}
	if verdict.Notice != "" {
		line.Str("notice", clip(verdict.Notice))
	}
	line.Msg(clip(verdict.Message))
}

// ReadLog returns the entries, oldest first. It passes over a line that was cut short.
func (p *Project) ReadLog() ([]report.LogEntry, error) {
	entries := []report.LogEntry{}
	for _, name := range []string{logFile + ".1", logFile} {
		text, err := p.ReadOrEmpty(p.Local(name), 16*logLimit)
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(text) {
			var entry report.LogEntry
			if json.Unmarshal([]byte(line), &entry) == nil {
				entries = append(entries, entry)
			}
		}
	}
	return entries, nil
}

// Debug writes a line to stderr if iSDLC's debugging variable is set.
func Debug(message string) {
	if os.Getenv("SKILL_VALIDATOR_DEBUG") == "true" {
		logger := zerolog.New(os.Stderr)
		logger.Debug().Msg(message)
	}
}

func isFull(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Size() >= logLimit
}

func clip(text string) string { return fmt.Sprintf("%.*s", logTextLimit, text) }
