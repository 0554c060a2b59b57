// Package work knows what has changed: where a piece of work began ([Range], [Base]), which files
// differ from there and how ([Changes]), and which of them a conversation touched ([Touched]).
// It goes by content, never by the times of files.
package work
