package plan

import (
	"strings"
	"sync"
)

// meaning is a set of roles that a word or phrase can play.
type meaning uint32

const (
	creates   meaning = 1 << iota // the file is new
	adds                          // something is added: a file if nothing else is named, else lines
	modifies                      // the file changes
	deletes                       // a file or some of its lines go
	renames                       // the file moves
	changed                       // describes a change, but is no instruction: "modified", "rewrite of"
	inspects                      // the file is only read or run
	audits                        // of those words, the ones that never describe a change
	surveys                       // opens a task that may leave no change behind
	employs                       // a verb whose object is used, not changed: "import"
	denies                        // the file does not change
	hedges                        // at the start of a statement: perhaps
	doubts                        // anywhere in a statement: perhaps
	cites                         // what follows is a model or a source
	imitates                      // of those words, the ones that bring in a model
	places                        // what follows is where the work happens
	joins                         // between two names: both
	fills                         // says nothing about a name next to it
	wholeFile                     // after a verb: the file itself, not lines in it
	files                         // in a title or header: files are listed here
	affected                      // in a title: those files are the ones that change
	steps                         // in a title: the work is described here
	numbered                      // begins the title of one piece of work: "Task 3"
	offTopic                      // in a title: files are discussed here, not planned
	someday                       // in a title: perhaps, or not in this plan
	verdicts                      // in a header: the column says what happens to the file

	changes = creates | adds | modifies | deletes | renames
)

// vocabulary is every word that the reader reacts to, in lower case. A phrase
// has up to three words. Chinese and Japanese entries match inside a run of text.
var vocabulary = []struct {
	meaning
	phrases string
}{
	{creates, `create, new, scaffold, generate, 作成, 新規, 创建, 新建`},
	{creates | changed, `created, creation, creates`},
	{adds, `add, write, implement, introduce, define, build, set up, setup, initialize, initialise, author, 追加, 実装, 定義, 添加, 新增, 实现`},
	{adds | changed, `added, adds, addition, additions, additive`},
	{modifies, `modify, update, edit, change, append, prepend, insert, extend, rewrite, refactor, fix, replace, wire, wire up,
		integrate, enhance, adjust, patch, amend, revise, rework, restructure, reorganize, simplify, convert, migrate, port, expose, export,
		re-export, hook up, configure, enable, disable, bump, upgrade, document, extract, split, merge, consolidate, wrap,
		set, switch, swap, make, thread, expand, improve, clean up, strip, trim, deprecate,
		declare, regenerate, guard, adapt, align, correct, optimize, harden, tighten, unit test, integration test,
		contract test, e2e test, 更新, 修正, 変更, 編集, 拡張, 統合, 修改`},
	{modifies | changed, `modified, modifies, modification, modifications, mod, updated, updates, edited, edits, changed, changes, extended, extension,
		rewritten, refactored, replaced, enhanced, enhancement, appended, minor, major, yes, must update, must change, needs update, needs updating`},
	{deletes, `delete, remove, drop, retire, 削除, 删除`},
	{deletes | changed, `deleted, deletion, deletions, removed, removal, removals`},
	{renames, `rename, move, relocate, 移動, 移动, 重命名`},
	{renames | changed, `renamed, moved, relocated`},

	{inspects, `run, re-run, rerun, verify, check, double-check, make sure, confirm, ensure, validate, read, read-only, reads, review, audit, inspect, investigate, examine,
		study, understand, see, look, reference, references, referenced, reuse, reused, rely, follow, execute, expected, commit, test, tests pass, use,
		uses, used, provides, contains, defines, shows, pattern, example, context, keep, preserve, leave, retain, sync, existing, already,
		確認, 検証, 参照, 実行, 验证, 运行, 参考`},
	{audits, `verify, confirm, review, audit, inspect, investigate, examine, study, understand, see, look, reference, referenced, read-only, existing,
		already, reuse, reused, keep, leave, pattern, example, context, run, re-run, rerun`},
	{surveys, `open, search, find, locate, grep, identify, explore, analyze, analyse, assess, evaluate, compare, measure, profile, research, determine,
		install, walk through, go through, manually, temporarily, scan, avoid`},
	{modifies | employs, `import, include, inject, mount, register, handle, support, render, emit, return, pass, apply, copy`},
	{denies, `no change, no changes, no-change, no_change, nochange, no code change, no code changes, no modification, no modifications, no edit, no edits,
		no update, no updates, no impact, no direct, no action, no structural change, not modified, not modify, not changed, not change, not changing,
		not be modified, not be changed, not to modify, not to change, not affected, not impacted, not touched, not touch, not edit, not needed, not required,
		not need, not require, don't, do not, never, unchanged, unaffected, unmodified, untouched, as-is, as is, out of scope, not in scope, non-goals,
		nothing else, nothing to change, not doing, stay the same, stays the same, 変更なし, 変更不要, 不要, 无需, 不修改`},
	{hedges, `may, might, could, maybe, perhaps, possible, possibly, potential, potentially, optional, optionally, consider, if, likely, probably,
		conditional, conditionally, future, later, deferred, tbd, either, alternatively, alternative, stretch, unlikely`},
	{doubts, `if needed, if necessary, if required, if applicable, if any, if present, if exists, if it exists, if not already, if desired, as needed,
		as necessary, or similar, or equivalent, or new, or a new, or wherever, or in, or inline, may need, might need, may require, tbd, 必要に応じ, 必要なら, 如有需要`},
	{cites | imitates, `like, similar to, same as, as in, based on, modeled on, modelled on, modeled after, following, follow, follows, mirror, mirrors,
		mirroring, matching, to match, per, according to, see, against`},
	{cites, `e.g, i.e, such as, for example, using, via, from, call to, calls to, outlined in, required in, stated in, pattern in, patterns in, defined in, described in,
		documented in, specified in, listed in, found in, used in, done in, shown in, link to, links to, reference to, references to, refer to, point to,
		points to, pointing to, copy of, instead of, rather than, not, that, which, when, so, because, before, after`},
	{places, `in, into, to, at, inside, within, under`},
	{joins, `and, +, &, plus, /, 、`},
	{fills, `the, a, an, new, file, files, existing, old, both, also, then, now, first, next, finally, will, must, should, we, i, need to, needs to, be,
		we'll, i'll, let's, to be, entire, unused, obsolete, empty, root, module, script, test file, failing`},
	{wholeFile, `file, files, module, directory, folder, package, entire, entirely, completely`},

	{files, `file, files, filename, filenames, file name, file path, filepath, path, paths, code, areas, modules, components, ファイル, 文件`},
	{affected, `affected, impacted, impact, critical, key, touched, touch, involved, map, structure, inventory, list, manifest, summary, primary, direct,
		directly, target, scope, 対象, 影響`},
	{steps, `implementation, steps, tasks, plan, approach, solution, todo, work, 実装, タスク, 任务`},
	{numbered, `task, step, phase, chunk, part, stage, milestone, module, story, user story, fr, req, nfr, ac, feature, fix, change, file`},
	{offTopic, `dependency, dependencies, dependents, depends, depend, upstream, downstream, consumers, callers, coupling, propagation, risk, risks, coverage,
		complexity, hotspots, debt, entry point, entry points, reference, references, referenced, related, relevant, background, context, current state,
		current behavior, existing tests, existing patterns, existing code, reuse, reused, problem, root cause, findings, research, sources, prerequisites,
		input, inputs, spec, conventions, format, verification, validation, acceptance, success criteria, rollback, alternatives, decisions, questions,
		notes, assumptions, constraints, metadata, comparison, example, examples, usage, why, goal, read, review, run, expected, independent test, checkpoint,
		recommendations, precedent, recent, side effects, indirect, indirectly, 依存, リスク, 参考, 依赖, 风险`},
	{someday, `optional, future, follow-up, follow-ups, followup, deferred, later, nice to have, stretch, possibly, potentially, maybe, may, might, could, if,
		only if, unless, rejected, skipped, cancelled`},
	{verdicts, `change, changes, action, actions, operation, op, type, kind, status, modification, modifications, needed, impact, affected, work, 変更, 操作`},
}

// fileExtensions are what make a name without a folder a file rather than a symbol.
const fileExtensions = `adoc asm astro avsc bash bat bazel bzl c cc cfg cjs clj cljs cmake cmd conf cpp cs cshtml csproj css csv cts cu cue cxx dart
	dockerfile ejs el elm erb erl ex example exs feature fish fs gemspec gif gleam go gql gradle graphql groovy h haml hbs hcl heex hh hpp hs htm html ico ini
	ipynb j2 java jinja jl jpeg jpg js json json5 jsonc jsonl jsx kt kts less liquid lock lua m md mdc mdx mjs mk ml mm mod mts nim nix njk pbxproj pdf php pl
	plist pm png po prisma properties proto ps1 psd1 psm1 pug py pyi r rake razor rb resx rs rst sample sass sbt scala scss sh sln snap sol sql
	storyboard sum svelte svg swift tcss templ template tex tf tfvars tmpl toml tpl ts tsv tsx twig txt vb vim vue wasm webp wgsl xaml xml xsd yaml yml zig zsh`

// fileNames are files that have no extension.
const fileNames = `authors brewfile build.bazel caddyfile changelog codeowners containerfile dockerfile gemfile jenkinsfile justfile license makefile
	manifest.in notice pipfile podfile procfile rakefile vagrantfile version go.work .babelrc .browserslistrc .clang-format .editorconfig .env .envrc
	.flake8 .gitattributes .gitkeep .gitmodules .htaccess .mailmap .python-version .rspec .ruby-version .tool-versions`

// receivers begin expressions that look like file names, such as res.json.
const receivers = `console ctx document express json math module process req request res resp response self this window`

type lexicon struct {
	phrases map[string]meaning
	// opensPhrase holds the first words of longer phrases; unspaced the Chinese and Japanese entries.
	opensPhrase                  map[string]bool
	unspaced                     []string
	extensions, names, receivers map[string]bool
}

// words is built on first use, so that a hook that reads no plan does not pay for it.
var words = sync.OnceValue(func() *lexicon {
	l := &lexicon{
		phrases: make(map[string]meaning, 1024), opensPhrase: map[string]bool{},
		extensions: setOf(fileExtensions), names: setOf(fileNames), receivers: setOf(receivers),
	}
	for _, entry := range vocabulary {
		for phrase := range strings.SplitSeq(entry.phrases, ",") {
			phrase = strings.TrimSpace(phrase)
			l.phrases[phrase] |= entry.meaning
			if first, _, longer := strings.Cut(phrase, " "); longer {
				l.opensPhrase[first] = true
			}
			if strings.ContainsFunc(phrase, isUnspaced) {
				l.unspaced = append(l.unspaced, phrase)
			}
		}
	}
	return l
})

func setOf(list string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(list) {
		set[word] = true
	}
	return set
}
