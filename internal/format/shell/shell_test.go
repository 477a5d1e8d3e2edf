package shell_test

import (
	"bytes"
	"encoding/base64"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/shell"
	"github.com/nodeuserdata/nodeuserdata/test/testenv"
)

var awkward = []string{
	"", "plain", "two words", "it's", `"both" it's $HOME`, "$(echo a) `echo b`", `back\slash\`, "memory.available<5%", "*", "~", "{a,b}",
	"a=b", "#", "!!", "if", "-n", "line\nbreak", "end\n", "\n\n", "tab\t", "cr\r\n", "größe ✓\n", "\u00a0\u2028", "‘typographic’",
	"\x01a\x7f", "EOF\n", "a\nEOF", "a\\\nb\n", "</powershell>", "<PERSIST>true</persist>",
}

// bash runs script in a scratch folder, in a locale that knows no UTF-8.
func bash(t *testing.T, dir, script string) string {
	t.Helper()
	if err := shell.Check(script); err != nil {
		t.Fatalf("%q: %v", script, err)
	}
	if strings.ContainsFunc(script, func(r rune) bool { return r > '~' || r == '\r' }) {
		t.Errorf("not plain ASCII: %q", script)
	}
	cmd := exec.CommandContext(t.Context(), "bash", "-e")
	cmd.Dir, cmd.Env, cmd.Stdin = dir, []string{"LC_ALL=C", "PATH=" + os.Getenv("PATH")}, strings.NewReader(script)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v: %s", script, err, out)
	}
	return string(out)
}

func FuzzQuote(f *testing.F) {
	for _, word := range append(awkward, "\xff") {
		f.Add(word)
	}
	f.Fuzz(func(t *testing.T, word string) {
		word = strings.ReplaceAll(word, "\x00", "")
		if got := bash(t, t.TempDir(), shell.Command("printf", "[%s]", word, "end")); got != "["+word+"][end]" {
			t.Errorf("%q arrived as %q", word, got)
		}
	})
}

func FuzzFeed(f *testing.F) {
	for _, content := range append(awkward, "\x00\xff", "echo 'a' \\n 100%s and a long line that ends in ✓\n") {
		f.Add([]byte(content))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		dir := t.TempDir()
		bash(t, dir, shell.Feed("cat >'a $file'", string(content)))
		if got, err := os.ReadFile(filepath.Join(dir, "a $file")); err != nil || !bytes.Equal(got, content) {
			t.Errorf("%q arrived as %q, %v", content, got, err)
		}
	})
}

// These bytes reach user data, so a new release of the library must not change them.
func TestWrittenForms(t *testing.T) {
	got := shell.Command("a", "b c", "k=v", "it's", "é\n") + "\n" + shell.HereDoc("cat", "$a\nEOF")
	want := "a 'b c' 'k=v' \"it's\" $'\\xc3\\xa9\\n'\ncat <<'EOF1D'\n$a\nEOF\nEOF1D\n"
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestCheck(t *testing.T) {
	for name, c := range map[string]struct {
		script string
		line   int
	}{
		"bash":                                {"#!/bin/bash\n[[ -n $a ]] && b=(1 2)\n", 0},
		"no #! line":                          {"true\necho 'a\n", 2},
		"unclosed if":                         {"#!/bin/bash -xe\ntrue\nif true; then\n:\n", 3},
		"through env":                         {"#!/usr/bin/env -S A=b bash -e\n)\n", 2},
		"sh":                                  {"#! /bin/sh\n\nfi\n", 3},
		"another shell's":                     {"#!/bin/bash\necho ${(U)a}\n", 2},
		"python is not read":                  {"#!/usr/bin/env python3\nprint('a')\n", 0},
		"subshells that look like arithmetic": {"a=$((b \"$c\" d); e)\n((f g) | h)\n", 0},
		"a mistake after those":               {"a=$((b \"$c\" d); e)\nfi\n", 2},
		"a mistake after arithmetic":          {"for ((;;)); do :; done\nfi\n", 2},
		"endless nesting":                     {strings.Repeat("$(", 1<<19), 1},
	} {
		t.Run(name, func(t *testing.T) {
			err, line := shell.Check(c.script), 0
			if mistake, ok := errors.AsType[*report.LineError](err); ok {
				line = mistake.Line
			}
			if line != c.line {
				t.Errorf("got %v, want line %d", err, c.line)
			}
		})
	}
}

func TestQuotePowerShellUnderPowerShell(t *testing.T) {
	var script, want strings.Builder
	script.WriteString("function show([string]$Word) { [Convert]::ToBase64String([Text.Encoding]::UTF8.GetBytes($Word)) }\n")
	for _, word := range awkward {
		script.WriteString("show " + shell.QuotePowerShell(word) + "\n")
		want.WriteString(base64.StdEncoding.EncodeToString([]byte(word)) + "\n")
	}
	if diff := cmp.Diff(want.String(), powerShell(t, script.String())); diff != "" {
		t.Error(diff)
	}
}

func powerShell(t *testing.T, script string) string {
	t.Helper()
	dir := t.TempDir()
	file := filepath.Join(dir, "script.ps1")
	if err := os.WriteFile(file, []byte(script), 0o600); err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), testenv.Tool(t, "pwsh"), "-NoProfile", "-NonInteractive", "-File", file)
	cmd.Env = append(os.Environ(), "HOME="+dir, "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return string(out)
}

func FuzzQuotePowerShell(f *testing.F) {
	for _, word := range awkward {
		f.Add(word)
	}
	f.Fuzz(func(t *testing.T, word string) {
		quoted := shell.QuotePowerShell(word)
		if shell.HasLaunchTag(quoted) || strings.ContainsFunc(quoted, func(r rune) bool { return r > '~' || r == '\r' }) {
			t.Fatalf("EC2Launch would misread %q", quoted)
		}
		inner := quoted[strings.Index(quoted, "'")+1 : strings.LastIndex(quoted, "'")]
		if strings.Contains(strings.ReplaceAll(inner, "''", ""), "'") {
			t.Fatalf("the string ends early in %q", quoted)
		}
		got := []byte(strings.ReplaceAll(inner, "''", "'"))
		if quoted[0] == '(' {
			got, _ = base64.StdEncoding.DecodeString(inner)
		}
		if string(got) != word {
			t.Errorf("%q became %q", word, quoted)
		}
	})
}
