package handover

// form is a command that opens a pull request or takes one out of draft.
type form struct {
	// programs and subcommands have their aliases after "|".
	programs    string
	subcommands []string
	// globalOptions take a value before the subcommand, whatever they mean after it.
	globalOptions options

	// These options take a value. otherValues are the rest that do, so that a value is never read as an option.
	branch, target, title, dir, otherValues options
	// endsWithBranch is set if the last operand may name the branch.
	endsWithBranch bool

	// draft and ready are switches.
	draft, ready options
	// draftValues take a value, and make a draft whatever it is.
	draftValues options
	// draftTitles are the beginnings with which a title makes a draft.
	draftTitles      []string
	isDraftByDefault bool
	// onlyUpdates is set if the command hands over only when it turns ready on or draft off.
	onlyUpdates bool
}

var (
	gitLabDraftTitles = []string{"draft:", "[draft]", "(draft)"}
	giteaDraftTitles  = []string{"wip:", "[wip]"}
)

// handsNothingOver are the switches with which no command hands anything over.
const handsNothingOver options = "-h --help --dry-run --undo"

var forms = []form{
	{
		programs: "gh", subcommands: []string{"pr create|new"},
		branch: "-H --head", target: "-B --base", title: "-t --title", draft: "-d --draft",
		otherValues: "-R --repo -a --assignee -b --body -F --body-file -l --label -m --milestone " +
			"-p --project -r --reviewer -T --template",
	},
	{
		programs: "gh", subcommands: []string{"pr ready"},
		endsWithBranch: true, otherValues: "-R --repo",
	},
	{
		programs: "gh", subcommands: []string{"stack submit|link"},
		endsWithBranch: true, target: "--base", otherValues: "--remote",
		ready: "--open", isDraftByDefault: true,
	},
	{
		programs: "glab", subcommands: []string{"mr create|new"},
		branch: "-s --source-branch", target: "-b --target-branch", title: "-t --title",
		draft: "--draft --wip", draftValues: "-i --related-issue", draftTitles: gitLabDraftTitles,
		otherValues: "-R --repo -a --assignee -d --description -H --head -l --label -m --milestone",
	},
	{
		programs: "glab", subcommands: []string{"mr for|new-for|create-for"},
		target: "-b --target-branch", otherValues: "-R --repo -a --assignee -l --label -m --milestone",
		draft: "--draft --wip", isDraftByDefault: true,
	},
	{
		programs: "glab", subcommands: []string{"mr update"},
		endsWithBranch: true, target: "--target-branch", title: "-t --title",
		ready: "-r --ready", onlyUpdates: true,
		otherValues: "-R --repo -a --assignee -d --description -l --label -m --milestone --reviewer -u --unlabel",
	},
	{
		programs: "glab", subcommands: []string{"stack|stacks sync"},
		otherValues: "-R --repo",
	},
	{
		programs: "az", subcommands: []string{"repos pr create"},
		branch: "-s --source-branch", target: "-t --target-branch", draft: "--draft",
		otherValues: "-d --description -p --project -r --repository -o --output",
	},
	{
		programs: "az", subcommands: []string{"repos pr update"},
		draft: "--draft", onlyUpdates: true, otherValues: "-d --description -o --output",
	},
	{
		programs: "tea", subcommands: []string{"pulls|pull|pr create|c"},
		branch: "--head", target: "-b --base", title: "-t --title", draft: "--draft", draftTitles: giteaDraftTitles,
		otherValues: "-d --description -l --login -r --repo -R --remote -a -L -m -v -D",
	},
	{
		programs: "tea", subcommands: []string{"pulls|pull|pr edit"},
		ready: "--ready", onlyUpdates: true, otherValues: "-t --title -d --description",
	},
	{
		programs: "hub", subcommands: []string{"pull-request"}, globalOptions: "-C -c",
		branch: "-h --head", target: "-b --base", draft: "-d --draft",
		otherValues: "-m --message -F --file -i --issue -a --assign -l --labels -M --milestone -r --reviewer",
	},
	{
		programs: "gt|graphite",
		// Older versions name what is submitted first, as in "gt stack submit", or "gt ss" for short.
		subcommands: []string{"submit|s|ss|bs|dss|uss", "stack|branch|b|downstack|ds|upstack|us submit|s"},
		branch:      "--branch", target: "--target-trunk", dir: "--cwd", draft: "-d --draft", otherValues: "-r -t",
	},
}

// apiForm sends any request to a forge.
var apiForm = form{
	programs: "gh|glab|hub", subcommands: []string{"api"}, globalOptions: "-C -c",
	otherValues: "-X --method -f --raw-field -F --field -H --header --input -q --jq -t --template -p --preview " +
		"--hostname --cache --output -R --repo",
}

// commitForm is a command that commits without git.
type commitForm struct {
	form
	// onlyWith, if set, are the options of which it needs one to commit.
	onlyWith options
}

var commitForms = []commitForm{
	{form: form{programs: "gt|graphite", subcommands: []string{"create|c|modify|m"}, dir: "--cwd"}},
	{form: form{programs: "glab", subcommands: []string{"stack|stacks save|amend"}}},
	{form: form{programs: "gh", subcommands: []string{"stack add"}, title: "-m --message"}, onlyWith: "-m --message -A --all -u --update"},
}
