package plan

import (
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/node/spec"
	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
)

// hook returns how long a lifecycle hook holds a node, or 0 if there is no such hook.
func (s *snapshot) hook(transition string) Seconds {
	return Seconds(s.Hook(transition).Int("HeartbeatTimeout"))
}

func (s *snapshot) drain() Seconds {
	if s.Managed() {
		return managedDrain
	}
	return s.hook(model.Terminating)
}

// creation returns how long a new group waits for its first nodes.
func (s *snapshot) creation() Seconds {
	if s.Managed() {
		return managedJoin
	}
	return duration(s.Text("Resources", model.GroupID, "CreationPolicy", "ResourceSignal", "Timeout"))
}

func (s *snapshot) family() spec.Family {
	return spec.Family(at[string](s.userData.properties, "AmiFamily"))
}

// signalsJoin reports whether a node's signal means that it is Ready.
func (s *snapshot) signalsJoin() bool {
	// The key keeps the case in which the user wrote it.
	for key, value := range at[object](s.userData.properties, "Signal") {
		when, _ := value.(string)
		if strings.EqualFold(key, "When") && !strings.EqualFold(when, "Ready") {
			return false
		}
	}
	return s.family() != spec.Bottlerocket
}

func (s *snapshot) imageID() string {
	return at[string](s.resources[model.LaunchTemplateID], "LaunchTemplateData.ImageId")
}

func duration(text string) Seconds {
	wait, _ := spec.ParseDuration(text)
	return Seconds(wait.Seconds())
}
