package spec

import (
	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tomltree"
)

// Containerd holds containerd's settings.
type Containerd struct {
	Config string `json:"Config" doc:"TOML to merge over the image's config.toml."`
}

func (n *Node) checkContainerd(f *report.Findings) {
	if n.Containerd.Config != "" {
		ParseContainerd(n.Containerd.Config, "Containerd.Config", f)
	}
}

// ParseContainerd reads containerd's TOML, or reports why it cannot and gives nil.
func ParseContainerd(text string, at report.Path, f *report.Findings) map[string]any {
	config, err := tomltree.Parse(text)
	if err != nil {
		f.ErrorIn(at, report.Position{Line: report.LineOf(err)},
			"this is not valid TOML: "+err.Error(), "correct it; a table name with dots needs quotes")
		return nil
	}
	return config
}
