package kubelet

// Gate is a feature gate's history. Each number is a minor version, or 0 for never.
type Gate struct {
	// Added is the first version with the gate, or 0 if the oldest one has it. Removed is the first version without
	// it.
	Added, Removed int
	// On is the first version in which the gate may be on by default.
	On int
	// Locked is the first version that exits if the gate is set to anything but LockedTo.
	Locked   int
	LockedTo bool
}

// NewestMinor is the last version whose gates the tables know.
const NewestMinor = 36

// FindGate looks a feature gate up by its exact name.
func FindGate(name string) (Gate, bool) {
	o := find(knownGates, name)
	if o == nil {
		return Gate{}, false
	}
	return Gate{Added: o.added, Removed: o.removed, On: o.on, Locked: o.locked, LockedTo: !o.lockedOff}, true
}

// FlagNames lists the flags that a version has, on any OS.
func FlagNames(v Version) []string {
	var names []string
	for _, o := range knownFlags {
		if !v.lacks(o.added) && (o.removed == 0 || v.Minor < o.removed) {
			names = append(names, o.name)
		}
	}
	return names
}
