package check

import (
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/damage"
	"github.com/nodeuserdata/nodeuserdata/internal/node/effective"
	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
)

// embeddedText looks for damage in the YAML that UserData holds. Decoding looks at the properties themselves.
func (c *checker) embeddedText() {
	for _, document := range slices.Concat(c.host.CloudConfigs, c.host.NodeConfigs) {
		for at, n := range tree.Walk(document.Root) {
			if message := damage.Folded(n); message != "" {
				document.Below(at).Report(c.f, rule.FoldedText, message, damage.FoldedFix)
			}
		}
	}
	for _, document := range c.host.NodeConfigs {
		for _, empty := range damage.EmptyKeys(document.Root.Get("spec"), "spec") {
			maps := []report.Path{"spec.instance.environment", "spec.featureGates", "spec.kubelet.config"}
			if slices.ContainsFunc(maps, empty.Path.Within) && !slices.Contains(maps, empty.Path) {
				document.Below(empty.Path).Report(c.f, rule.KeyWithoutValue, empty.Message, empty.Fix)
			}
		}
	}
	for _, config := range c.host.CloudConfigs {
		c.cloudConfig(config)
	}
	// Decoding has seen every text but this one.
	for _, write := range c.host.Writes {
		if write.Route == effective.Property && entry(write.At).Field("ContentBase64") == write.At {
			damage.CheckPorts(write.Content, func(r report.Rule, message, fix string) { write.Report(c.f, r, message, fix) })
		}
	}
}

func (c *checker) cloudConfig(config effective.Document) {
	if c.onImage(spec.AL2023) && !c.n.PassesThrough() && config.Root.Get("packages") != nil {
		config.Below("packages").Report(c.f, rule.PackagesNotInstalled,
			"cloud-init on this image does not install packages", report.Marked("run dnf in {BeforeJoin}"))
	}
	for _, key := range []report.Path{"bootcmd", "runcmd"} {
		commands := config.Root.Get(string(key))
		if commands == nil {
			continue
		}
		if commands.Kind != tree.List {
			config.Below(key).Report(c.f, rule.CloudConfigCommand,
				"this is not a list, so cloud-init runs none of it", "start each command with a dash")
		}
		for i, command := range commands.Items {
			if command.Kind != tree.String && command.Kind != tree.List && !command.Absent() {
				config.Below(key.Index(i)).Report(c.f, rule.CloudConfigCommand,
					"YAML reads this command as "+command.Kind.String()+", so cloud-init runs none of the list",
					`put the command in quotes, because it contains ": "`)
			}
		}
	}
}
