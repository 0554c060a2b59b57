package shell

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func mustParsePowerShell(t *testing.T, line, dir string) []Command {
	t.Helper()
	commands, err := ParsePowerShell(line, dir)
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return commands
}

func TestPowerShellCommands(t *testing.T) {
	// In want, a comma separates words, a semicolon separates commands, and ! marks a hidden exit code.
	for line, want := range map[string]string{
		"a; b && c":                                   "a!; b; c",
		"a || b":                                      "a!; b!",
		"a `\r\n  -x # b\r\n<# c #> d":                "a,-x!; d",
		"a 'b; ''c''' \"d | `\"e`\"\"":                `a,b; 'c',d | "e"`,
		`& "C:\Program Files\Git\GIT.EXE" push`:       "git,push",
		`.\gradlew.bat test; npm.cmd test`:            "gradlew,test!; npm,test",
		`$env:CI = 'true'; $N = "x"; a $n "$env:ci/"`: "a,x,true/",
		`$n = 'x'; $n += 'y'; a $n $n.Length @rest`:   "a,?,?,?",
		"$out = a; b (c)":                             "a!; c!; b,?",
		"if ($?) { a }\nelse\n{ b } c":                "a!; b!; c",
		"if ($LASTEXITCODE -ne 0) { exit 1 }":         "",
		"try { a } catch [E] { b } finally { c }":     "a!; b!; c!",
		"foreach ($f in 1,2) { a $f }":                "a,?!",
		"do { a } while ($x)\nb":                      "a!; b",
		"function f { a }; $g = { b }; c":             "c",
		"$h = @{ a = 1; b = '}' }; c":                 "c",
		"& { a }; iex 'b c'":                          "a!; b,c",
		"gh pr create --body @'\ngit push\n'@":        "gh,pr,create,--body,git push",
		"$a = 'pr', 'create'; gh @A":                  "gh,pr,create",
		`.\node_modules\.bin\jest.ps1; .\test.ps1`:    "jest!; test.ps1",
		"Write-Host 'git push'":                       "echo,git push",

		"a 2>&1 | Select-Object -Last 20":          "a; tail,-20",
		"a | select -f 5":                          "a!; head,-5",
		"a | select -Skip 1 -Last 5":               "a!; grep",
		"a |\n sls 'ok|FAIL' -Context 0,2":         "a; grep,-E,-i,-e,ok|FAIL",
		"a\n | Select-String -Not -Simple -Ca a.b": `a; grep,-E,-v,-e,a\.b`,
		"a | Tee-Object log | Out-String":          "a; tee,log; cat",
		"a | foreach { b $_ }":                     "a!; grep; b,?!",
		"a | b | Out-String":                       "a!; b; cat",
		"Get-Content log -Tail 3; Test-Path x":     "tail,-3,log!; ls",

		`pwsh -NoProfile -ExecutionPolicy Bypass -c "a; b"`: "a!; b",
		"pwsh -enc YQAgAGIA":                    "a,b",
		"pwsh -File a.ps1":                      "pwsh,-File,a.ps1",
		`cmd /c "a ""b & c"" & call d.cmd %X%"`: "a,b & c!; d,?",
		`bash -c 'a | b'`:                       "a!; b",
	} {
		var found []string
		for _, command := range mustParsePowerShell(t, line, "") {
			text := strings.Join(append([]string{command.Name}, command.Args...), ",")
			if command.ExitHidden {
				text += "!"
			}
			found = append(found, text)
		}
		got := strings.ReplaceAll(strings.Join(found, "; "), Unknown, "?")
		if got != want {
			t.Errorf("%s\n got %q\nwant %q", line, got, want)
		}
	}
}

func TestPowerShellWrites(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "old"), nil, 0o644); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		`Set-Content src\f a,b`:                         "./src/f = a\nb\n",
		`set-content -Va:'-a' -Lit f -NoNew -Enc utf8`:  "./f = -a",
		"Set-Content f @('a',\n'b')":                    "./f = a\nb\n",
		"Set-Content f ('a' + $b)":                      "alter ./f",
		"Set-Content f a -WhatIf":                       "",
		"ac f \"a`tb\"":                                 "./f += a\tb\n",
		"@'\r\n$a \\ 'b'\r\n'@ | Out-File -FilePath f":  "./f = $a \\ 'b'\n",
		"$n = 1; $t = @\"\n\"$n\"\n\"@\n$t >> f":        "./f += \"1\"\n",
		"'a' | Out-File f -Append":                      "./f += a\n",
		"(gc old) -replace 'a','b' | Set-Content old":   "alter ./old",
		"'a' | % { 'b' } | Set-Content f":               "alter ./f",
		"& { 'a'; 'b' } | Set-Content f":                "alter ./f",
		"& { if ($x) { 'a' } } | Set-Content f":         "alter ./f",
		"echo a b > f; 'c'>g":                           "./f = a\nb\n; ./g = c\n",
		"a *> f 2>$null; b > NUL":                       "alter ./f",
		"if ($a -gt 1) { a x>y }":                       "",
		"Clear-Content old":                             "./old = ",
		"ni f; ni old; New-Item d -Type Directory":      "./f = ",
		"New-Item -Path d -Name f -Value a -Force":      "./d/f = a",
		"Remove-Item -r -fo a, b -ea 0; del Env:\\X":    "remove ./a; remove ./b",
		"Remove-Item . -Recurse -Include *.tmp":         "",
		"Get-Item a, b | Remove-Item -Force":            "remove ./a; remove ./b",
		"gci -Recurse | ri":                             "remove ./old",
		"gi a | Move-Item -Destination b":               "./b from ./a; remove ./a",
		"gci . -Filter *.tmp | ri; gci . -File | ri":    "",
		"gci . *.tmp | ri; gi old | ri -WhatIf":         "",
		"gci . | where Length -gt 9 | ri":               "",
		"$all = 'a', 'b'; ri $all":                      "remove ./a; remove ./b",
		"rm -rf a":                                      "remove ./a",
		"Move-Item -Dest b a":                           "./b from ./a; remove ./a",
		"Copy-Item a b":                                 "./b from ./a",
		`Rename-Item d\a b`:                             "./d/b from ./d/a; remove ./d/a",
		`Set-Location a\b; ri (Join-Path $PWD ..\c)`:    "remove ./a/c",
		`cmd /c "(del a) & echo (del b)"`:               "remove ./a",
		"$all = @('a', 'b'); ri $all":                   "remove ./a; remove ./b",
		`ri $env:TEMP\a`:                                "remove ?/a",
		"[IO.File]::WriteAllText(\"$pwd\\f\", 'a', $e)": "./f = a",
		"[IO.File]::WriteAllText('f', 'a' + $b)":        "alter ./f",
		`cmd /c "cd /d d && del /q a & echo x> b"`:      "remove ./d/a; alter ./d/b",
	} {
		var found []string
		for _, write := range Writes(mustParsePowerShell(t, line, dir)) {
			found = append(found, describe(write))
		}
		got := readable(strings.Join(found, "; "), dir)
		if got != filepath.ToSlash(want) {
			t.Errorf("%s\n got %q\nwant %q", line, got, want)
		}
	}
}

func TestWindowsShellsInsideBash(t *testing.T) {
	checkWrites(t, []writeTest{
		{`powershell.exe -Command "Set-Content f $X"`, "alter ./f"},
		{"pwsh -c - <<'EOF'\nri src\\a.go\nEOF", "remove ./src/a.go"},
		{`cmd //c del 'src\a b'; rm c`, "remove ./src/a b; remove ./c"},
	})
}

func TestPowerShellThatCannotBeRead(t *testing.T) {
	for line, isPastLimit := range map[string]bool{
		"a 'b": false, `a "$(b`: false, "a }": false, "a >": false, "@'\na": false,
		strings.Repeat("(", 100_000):       true,
		strings.Repeat("a;", 100_000):      true,
		strings.Repeat("a", 2<<20):         true,
		strings.Repeat("iex ", 10) + "a":   true,
		"a " + strings.Repeat("$b", 20000): true,
	} {
		_, err := ParsePowerShell(line, "")
		if err == nil || errors.Is(err, ErrPastLimit) != isPastLimit {
			t.Errorf("%.20q gives %v", line, err)
		}
	}
}

func FuzzPowerShell(f *testing.F) {
	f.Add("sl a; $t = @\"\n$x $(b)\n\"@; if ($t) { $t | Out-File -Fi c -Append } else { ri -r d,@('e') }")
	f.Add("& 'a' `\n b 2>&1 | select -Last 1 >> f && cmd /c 'del /q g & h'; [IO.File]::WriteAllText('i', 'j')")
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, line string) {
		// A wildcard would search this machine.
		if strings.ContainsAny(line, "*?") {
			return
		}
		commands, _ := ParsePowerShell(line, dir)
		for _, write := range Writes(commands) {
			if !filepath.IsAbs(write.Path) && !strings.HasPrefix(write.Path, Unknown) {
				t.Errorf("a write to %q", write.Path)
			}
		}
		quoted, _ := ParsePowerShell("a '"+strings.ReplaceAll(line, "'", "''")+"'", dir)
		if len(quoted) > 1 || len(Writes(quoted)) > 0 {
			t.Errorf("quoted text runs %+v", quoted)
		}
	})
}

func FuzzCmd(f *testing.F) {
	f.Add(`cd /d a && del /q "b c" & echo ^& %d% 2>nul >> e || (move f g | type h)`)
	dir := f.TempDir()
	f.Fuzz(func(t *testing.T, line string) {
		// A wildcard would search this machine.
		if strings.ContainsAny(line, "*?") {
			return
		}
		commands, _ := ParsePowerShell("cmd /c '"+strings.ReplaceAll(line, "'", "''")+"'", dir)
		for _, write := range Writes(commands) {
			if !filepath.IsAbs(write.Path) && !strings.HasPrefix(write.Path, Unknown) {
				t.Errorf("a write to %q", write.Path)
			}
		}
	})
}
