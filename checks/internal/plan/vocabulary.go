package plan

// english is every English word that the reader reacts to. A phrase has up to three words.
var english = []wordList{
	{creates, `create, new, scaffold, generate, draft`},
	{creates | changed, `created, creation, creates, creating`},
	{adds, `add, write, implement, introduce, define, build, author, develop`},
	{adds | setsUp, `set up, setup, initialize, initialise, bootstrap, scaffold`},
	{adds | changed, `added, adds, addition, additions, additive, gains`},
	{modifies | revises, `modify, update, edit, change, adjust, amend, revise, fix, patch, bump, tweak, correct, refresh`},
	{modifies, `append, prepend, insert, extend, rewrite, refactor, replace, wire, wire up, integrate, enhance, rework,
		restructure, reorganize, simplify, convert, migrate, port, expose, export, re-export, hook up, configure, enable,
		disable, upgrade, document, extract, split, merge, consolidate, wrap, set, switch, swap, make, thread, expand,
		improve, clean up, strip, trim, deprecate, declare, regenerate, guard, adapt, align, optimize, harden, tighten,
		mark, synchronize, synchronise, redesign, reorder, reduce, increase, widen, narrow, relax, inline, plumb,
		populate, generalize, override,
		promote, restore, revert, rewire, unify, uncomment, comment out, annotate, instrument, pin, put, place, fill,
		overwrite, overhaul, restyle, translate, teach, augment, enrich, complete, finalize, propagate, dedupe,
		hide, reword, hoist, decouple, mention`},
	{modifies | tests, `unit test, integration test, contract test, e2e test`},
	{modifies | changed, `modified, modifies, modification, modifications, mod, updated, updates, edited, edits, changed,
		changes, extended, extension, rewritten, refactored, replaced, enhanced, enhancement, appended, minor, major, yes,
		fixes, must update, must change, needs update, needs updating, to touch, updating, modifying, editing,
		extending, rewriting`},
	{deletes, `delete, remove, drop, retire, eliminate`},
	{deletes | changed, `deleted, deletion, deletions, removed, removal, removals, deleting`},
	{renames, `rename, move, relocate`},
	{renames | changed, `renamed, moved, relocated`},
	{modifies | employs, `import, include, inject, mount, register, handle, support, render, emit, return, pass, apply, copy`},
	{outputs, `write, save, store, persist, output, log, dump, record, cache, emit, export, append`},

	{inspects, `read, reads, check, double-check, make sure, ensure, validate, references, rely, follow, execute, expected,
		commit, test, tests pass, use, uses, used, provides, contains, defines, shows, sync, existing, context, currently`},
	{inspects | keeps, `keep, leave, stays, remains, preserve, retain`},
	{inspects | audits, `verify, confirm, review, audit, inspect, investigate, examine, study, understand, see, look,
		check whether, check if, check that, referenced, already, reuse, reused, pattern, example, run, re-run, rerun`},
	{inspects | audits | onlyForReading, `reference, read-only, read only, for reference, to follow, to reuse, to read,
		to mirror, to understand, context only`},
	{surveys, `open, search, find, locate, grep, identify, explore, analyze, analyse, assess, evaluate, compare, measure,
		profile, research, determine, install, walk through, go through, manually, scan, avoid`},

	{denies, `no change, no changes, no-change, no_change, nochange, no code change, no code changes, no modification,
		no modifications, no edit, no edits, no update, no updates, no impact, no direct, no action, no structural change,
		no other, no further changes, not modified, not modify, not changed, not change, not changing, not modifying,
		not touching, not be modified, not be changed, not be touched, not to modify, not to change, not to touch,
		not affected, not impacted, not touched, not touch, not edit, not needed, not required, not need, not require,
		don't modify, don't change, don't touch, don't edit, don't need, doesn't need, doesn't change, won't change,
		do not modify, do not change, do not touch, do not edit, unchanged, unaffected, unmodified, untouched, as-is, as is,
		out of scope, out-of-scope, not in scope, non-goals, nothing else, nothing to change, not doing, stay the same,
		stays the same, without modifying, without changing, without touching, nothing to do, leave alone, leave it alone,
		left alone, without changes, needs no, requires no, needs nothing, requires nothing, should not need,
		should not change, shouldn't need, won't need, won't be touched, won't be changed, won't be modified,
		as it is, as they are, remain the same, remains the same`},
	{negates, `don't, do not, never, must not, should not`},
	{none, `no, none, n/a, nothing, skip`},
	{hedges, `may, might, could, maybe, perhaps, possible, possibly, potential, potentially, optional, optionally, consider,
		if, likely, probably, conditional, conditionally, future, later, deferred, tbd, either, alternatively, alternative,
		stretch, unlikely, only if, where appropriate, where applicable, eventually`},
	{doubts, `if needed, if necessary, if required, if applicable, if any, if present, if exists, if it exists,
		if not already, if desired, if appropriate, if relevant, as needed, as necessary, where needed, or similar,
		or equivalent, or new, or a new, or wherever, or in, or inline, or create, or add, may need, might need,
		may require, tbd, in a follow-up, in a followup, follow-up pr, later pr, separate pr, future pr`},
	{temporary, `temporary, temporarily, throwaway, scratch, dummy, deliberate`},

	{cites | imitates, `like, similar to, same as, as in, based on, modeled on, modelled on, modeled after, following,
		follow, follows, mirror, mirrors, mirroring, matching, to match, consistent with, per, according to, see, against`},
	{cites, `e.g, i.e, such as, for example, using, via, from, call to, calls to, outlined in, required in, stated in,
		pattern in, patterns in, defined in, described in, documented in, specified in, listed in, found in, used in,
		done in, shown in, link to, links to, reference to, references to, refer to, point to, points to, pointing to,
		copy of, to use, instead of, rather than, not, that, which, when, so, because, before, after, source`},
	{places, `in, into, to, at, inside, within, under`},
	{joins, `and, +, &, plus, /`},
	{either, `or`},
	{fills, `the, a, an, new, file, files, existing, old, both, also, then, now, first, next, finally, we, i, be, to be,
		let's, entire, unused, obsolete, empty, root, module, script, test file, failing, the following, these, just,
		workspace, top-level, project, backend, frontend, shared`},
	{fills | modal, `will, must, should, need to, needs to, we'll, i'll`},
	{modal, `is, are`},
	{wholeFile, `file, files, module, directory, folder, package, entire, entirely, completely`},
	{tests, `test, tests, specs, test file, test files`},

	{files, `file, files, filename, filenames, file name, file path, filepath, path, paths, code, areas, modules,
		components, test file, test files`},
	{locations, `location, locations, where, target`},
	{affected, `affected, impacted, impact, touched, touch, involved, map, structure, inventory, list, manifest, summary,
		primary, direct, directly, target, scope, deliverables`},
	{overview, `map, structure, primary`},
	{important, `critical, key, important, main, relevant`},
	{steps, `implementation, steps, tasks, subtasks, plan, approach, solution, todo, todos, work, fix, fixes, changes,
		interfaces, deliverables, checklist, milestones`},
	{numbered, `task, step, phase, chunk, part, stage, milestone, module, story, user story, fr, req, nfr, ac, feature, fix,
		change, file, commit, pr, workstream`},
	{offTopic, `dependency, dependencies, dependents, depends, depend, upstream, downstream, consumers, callers, coupling,
		propagation, risk, risks, coverage, complexity, hotspots, debt, entry point, entry points, reference, references,
		referenced, related, background, context, current state, current behavior, current behaviour,
		existing tests, existing patterns, existing code, reuse, reused, to reuse, to follow, to read, for reference,
		problem, problems, root cause, root causes, findings, discoveries, research, sources, prerequisites, conventions,
		rollback, alternatives, decision, decisions, questions, notes, assumptions, constraints, metadata, comparison,
		example, examples, usage, read, review, expected, checkpoint, recommendations, precedent, recent, side effects,
		indirect, indirectly, motivation, orientation, investigation, diagnosis, insights, learnings, patterns, gotchas,
		retrospective, transitive, documentation links, edge cases`},
	{offTopic | verifies, `verification, validation, acceptance, success criteria, independent test, manual testing,
		definition of done`},
	{opensDiscussion, `why, current, currently, existing, today, previous, what exists, how it works`},
	{asideLabel, `input, inputs, spec, format, goal, branch, source, ref, note, leverage, requirements, before, output,
		purpose, cause, issue, trade-off, rationale`},
	{generic, `analysis, assessment, overview, details, detailed, technical, additional, other, general, final, known, open,
		manual, automated, mitigation, mitigations, criteria, strategy, considerations, zones, gaps, test, tests, testing,
		dev, design, outward, inward, external, internal, needed, required, statement, log, loop, commands, unit, of, for,
		on, from, all, proposed, recommended, surprises, outcomes, functions, utilities, helpers, matrix, graph, chain,
		key, important, relevant, potential, e2e, integration, end-to-end, header, considered`},
	{someday, `optional, future, follow-up, follow-ups, followup, deferred, later, nice to have, stretch, possibly,
		potentially, maybe, may, might, could, if, only if, unless, rejected, skipped, cancelled, not recommended,
		already done, already merged, already implemented, not included, after this pr, after merge, post-merge`},
	{choices, `option, options, alternative`},
	{chosen, `recommended, chosen, selected, preferred`},
	{verdicts, `change, changes, action, actions, operation, op, type, kind, status, modification, modifications, needed,
		impact, affected, work`},
}

// fileExtensions are what make a name without a folder a file rather than a symbol.
const fileExtensions = `adoc asm aspx astro avsc axaml bash bat bats bazel bicep blade bzl c cabal cc cfg cjs clj cljs cmake
	cmd conf cpp cr cs cshtml csproj css csv cts cu cue cxx dart dockerfile edn ejs el elm entitlements erb erl ex example exs
	f90 feature fish frag fs fsproj gd gemspec gif gleam glsl go gohtml gql gradle graphql groovy h haml hbs hcl heex hh hlsl hpp
	hs htm html ico ini ipynb j2 java jinja jl jpeg jpg js json json5 jsonc jsonl jsx kt kts less liquid lock lua m md mdc mdx
	mjs mk ml mli mm mod mts mustache nim nix njk pbxproj pdf php pl plist pm png po prisma properties props proto ps1 psd1
	psm1 pug py pyi pyx qml r rake razor rb refactorlog rego resx rs rst sample sass sbt scala scss sh slim sln snap sol sql
	sqlproj storyboard sum svelte svg swift tcss templ template tex tf tfvars tmpl toc toml tpl tres ts tscn tsv tsx twig txt
	vb vcxproj vert vim vue wasm webmanifest webp wgsl xaml xcconfig xcstrings xml xsd yaml yml zig zsh`

// fileNames are files that have no extension.
const fileNames = `authors brewfile build.bazel caddyfile changelog codeowners containerfile dockerfile gemfile jenkinsfile
	justfile license makefile manifest.in notice pipfile podfile procfile rakefile vagrantfile version go.work .babelrc
	.browserslistrc .clang-format .editorconfig .env .envrc .flake8 .gitattributes .gitkeep .gitmodules .htaccess .mailmap
	.python-version .rspec .ruby-version .tool-versions`

// receivers begin expressions that look like file names, such as res.json.
const receivers = `console ctx document express json math module process req request res resp response self this window`
