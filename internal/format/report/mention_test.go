package report_test

import (
	"slices"
	"testing"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

func TestOnlyMentionsAreRespelled(t *testing.T) {
	var findings report.Findings
	findings.Error("A", "Files clashes with "+report.Mention("Files[0]"), report.Marked("use {Units}, not Units"))
	findings[0].Line = 3
	finding := findings.Inside("Text")[0]
	if want := "error: Text.A: line 3 of the text: Files clashes with Files[0]; use Units, not Units"; finding.String() != want {
		t.Errorf("as it is: %q", finding)
	}
	finding = finding.Respelled(func(path report.Path) report.Path { return "my" + path })
	if want := "error: Text.A: line 3 of the text: Files clashes with myFiles[0]; use myUnits, not Units"; finding.String() != want {
		t.Errorf("respelled: %q", finding)
	}
	finding = finding.Respelled(func(path report.Path) report.Path { return "own." + path })
	if want := "use own.myUnits, not Units"; finding.Fix != want {
		t.Errorf("respelled twice: %q", finding)
	}
}

func TestSteps(t *testing.T) {
	path := report.Path("Files").Index(12).Field("Path").Key(`a.b["c"]`).Field("x")
	if got, want := path.Steps(), []report.Path{"Files", "[12]", "Path", `["a.b[\"c\"]"]`, "x"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
