package bottlerocket

import (
	"slices"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
)

const configPath report.Path = "Kubelet.Config"

// addConfig writes the typed fields below prefix, and refuses those that have no setting.
func (d *document) addConfig(fields table, prefix string, unknowns []report.Path) {
	for _, name := range sortedKeys(fields) {
		field, at := prefix+name, configPath.Join(report.Path(strings.TrimSuffix(prefix, "."))).Field(name)
		i := slices.IndexFunc(kubernetesSettings,
			func(s setting) bool { return s.field == field || strings.HasPrefix(s.field, field+".") })
		inner, isObject := fields[name].(table)
		switch {
		case field == "registerWithTaints": // united with the taints
		case i >= 0 && kubernetesSettings[i].field == field:
			d.addField(&kubernetesSettings[i], fields[name], at, unknowns)
		case i >= 0 && isObject:
			d.addConfig(inner, field+".", unknowns)
		default:
			d.f.Error(at, "Bottlerocket has no setting for "+report.Quote(field), alternative(field))
		}
	}
}

func (d *document) addField(s *setting, value any, at report.Path, unknowns []report.Path) {
	if value == "" {
		d.f.Error(at, "Bottlerocket does not accept an empty "+s.name, "leave the field out")
		return
	}
	if s.recent {
		d.f.Report(rule.BottlerocketRecentSetting, at,
			"only the newest Bottlerocket releases have "+s.name+", and an older one does not boot with it", "check the settings of your release")
	}
	if s.form == switchList {
		value = withSwitches(value, d.get("kubernetes."+s.name))
	}
	value = s.fromKubelet(value)
	// A translated value has other paths than its field, so a finding about a stand-in in it would not be dropped.
	if !slices.ContainsFunc(unknowns, func(unknown report.Path) bool { return unknown.Within(at) }) {
		var findings report.Findings
		s.check(value, at, &findings)
		// Only UserData may bring a key that is not known.
		for _, finding := range findings {
			d.f.Error(finding.Path, finding.Message, finding.Fix)
		}
	}
	entries, isTable := value.(table)
	switch {
	case s.name == reservedMemoryKey:
		d.set(at, "kubernetes."+s.name, entries)
	case isTable:
		d.table("kubernetes." + s.name) // an empty map gives an empty table
		for key, value := range entries {
			d.put(at.Key(key), "kubernetes."+s.name, key, value)
		}
	default:
		d.put(at, "kubernetes", s.name, value)
	}
}

// alternative says what to do about a field that has no setting, going by Bottlerocket's kubelet template.
func alternative(field string) string {
	fixed := map[string]string{
		"cgroupDriver": "systemd", "hairpinMode": "hairpin-veth", "protectKernelDefaults": "true",
		"readOnlyPort": "0", "serializeImagePulls": "false",
	}
	switch {
	case fixed[field] != "":
		return "remove it, since Bottlerocket always sets it to " + fixed[field] + report.Marked(", or use {AmiFamily} AL2023")
	case field == "kubeReservedCgroup" || field == "systemReservedCgroup":
		return "remove it: Bottlerocket sets it, unless reservedSystemCPUs is set"
	case field == "staticPodPath":
		return report.Marked("use settings.kubernetes.static-pods in {UserData}")
	case field == "resolvConf":
		return report.Marked("use settings.dns in {UserData}")
	case field == "tlsCertFile" || field == "tlsPrivateKeyFile":
		return report.Marked("use settings.kubernetes.server-certificate and server-key in {UserData}")
	}
	return report.Marked("remove it, use {AmiFamily} AL2023, or write it in {UserData} if a newer Bottlerocket has it")
}
