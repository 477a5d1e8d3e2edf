package bottlerocket

import (
	"github.com/nodeuserdata/nodeuserdata/internal/format/mime"
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tomltree"
)

const (
	userDataPath report.Path = "UserData"
	settingsPath report.Path = "UserData.settings"
)

// readUserData parses and checks the user's settings. After an error in the text the document is empty.
func readUserData(text string, f *report.Findings) *document {
	root, err := tomltree.Parse(text)
	// A script of comments and assignments is valid TOML too.
	if form := mime.Detect(text); err != nil || root["settings"] == nil && form != mime.FormUnknown {
		explain(form, err, f)
		root = table{}
	}
	for _, key := range sortedKeys(root) {
		if key != "settings" {
			f.Report(rule.BottlerocketOutsideSettings, userDataPath.Field(key),
				"Bottlerocket ignores this key, because it is outside the settings table",
				"start the table's name with settings, as in [settings.kubernetes]")
		}
	}
	if root["settings"] == nil {
		root["settings"] = table{}
	}
	settings.check(root["settings"], userDataPath.Field("settings"), f)
	return &document{root: root, origins: map[string]report.Path{}, f: f}
}

func explain(form mime.Form, err error, f *report.Findings) {
	switch {
	case form == mime.FormBase64:
		f.Error(userDataPath, "this is base64, not TOML",
			report.Marked("give the text itself, or use {OverrideBase64} for finished user data"))
	case form == mime.FormScript:
		f.Error(userDataPath, "this is "+string(form)+", and Bottlerocket takes only TOML",
			report.Marked("give it as {BeforeJoin}, or change {AmiFamily}"))
	case form != mime.FormTOML && form != mime.FormUnknown:
		f.Error(userDataPath, "this is "+string(form)+", and Bottlerocket takes only TOML",
			report.Marked("write Bottlerocket settings, or change {AmiFamily}"))
	case err != nil:
		f.ErrorIn(userDataPath, report.Position{Line: report.LineOf(err)},
			"this is not valid TOML: "+err.Error(),
			"correct it; define each table only once, and quote a key that contains . or /")
	default:
		f.Error(userDataPath, "there is no settings table",
			"start each table's name with settings, as in [settings.kubernetes]")
	}
}
