package git

// Changes lists every file that differs between base and the working tree or,
// if head is not empty, that commit. It needs the git program: go-git's status
// is slow, and wrong about ignore rules and line endings.
func (r *Repo) Changes(base, head string) (map[string]Status, error) {
	args := []string{"diff", "-z", "--name-status", "--no-renames", "--end-of-options", base}
	if head != "" {
		args = append(args, head)
	}
	out, err := r.run(append(args, "--")...)
	if err != nil {
		return nil, err
	}
	changes := map[string]Status{}
	for fields := records(out); len(fields) >= 2; fields = fields[2:] {
		changes[fields[1]] = Status{Changed: true, Existed: fields[0] != "A", Exists: fields[0] != "D"}
	}
	if head != "" {
		return changes, nil
	}
	out, err = r.run("ls-files", "-z", "--others", "--exclude-standard")
	for _, file := range records(out) {
		changes[file] = Status{Changed: true, Existed: changes[file].Existed, Exists: true}
	}
	return changes, err
}
