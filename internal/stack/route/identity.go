package route

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/pool/model"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/parsed"
)

// identity is what a template gives to the nodes that it launches.
type identity struct {
	// The IDs are empty for what the pool's stack does not hold.
	roleID, profileID, entryID string
	// The ARNs are those that the file gives.
	roleARN, profileARN string
	// roleName is in lower case, since IAM tells no names apart by case. It is empty if CloudFormation picks it.
	roleName string
	// entryType is empty where the entry is the shared stack's or the user's.
	entryType string
}

func identityOf(c Content) identity {
	profile := c.Template.Properties(model.LaunchTemplateID).Object("LaunchTemplateData", "IamInstanceProfile")
	found := identity{
		roleID:    referent(c.Template.Properties(model.NodeGroupID).Get("NodeRole")),
		roleARN:   c.Template.Text("Outputs", stack.RoleARNOutput, "Value"),
		profileID: referent(profile.Get("Arn")), profileARN: profile.Text("Arn"),
	}
	if roles, _ := c.Template.Properties(found.profileID).Get("Roles").([]any); len(roles) > 0 {
		found.roleID = referent(roles[0])
	}
	found.roleName = strings.ToLower(c.Template.Properties(found.roleID).Text("RoleName"))
	if found.roleARN != "" {
		found.roleName = strings.ToLower(path.Base(found.roleARN))
	}
	found.entryID, found.entryType = entryOf(c, found.roleID)
	if isManaged(c) {
		found.entryType = model.LinuxEntry
		if strings.HasPrefix(c.Template.Properties(model.NodeGroupID).Text("AmiType"), "WINDOWS") {
			found.entryType = model.WindowsEntry
		}
	}
	return found
}

func (i identity) ids() []string {
	return where([]string{i.roleID, i.profileID, i.entryID}, func(id string) bool { return id != "" })
}

func (i identity) sameRole(other identity) bool {
	return i.roleID == other.roleID && i.roleARN == other.roleARN && i.roleName == other.roleName
}

// typesDiffer is false if either type is not known.
func typesDiffer(a, b string) bool {
	return a != "" && b != "" && a != b
}

func identityIDs(c Content) []string {
	return c.ids(stack.RoleType, stack.ProfileType, stack.AccessEntryType)
}

// entryOf finds the access entry of one of the template's own roles.
func entryOf(c Content, roleID string) (id, entryType string) {
	for _, id := range c.ids(stack.AccessEntryType) {
		entry := c.Template.Properties(id)
		if roleID != "" && referent(entry.Get("PrincipalArn")) == roleID {
			return id, entry.Text("Type")
		}
	}
	return "", ""
}

// referent returns the logical ID in a Ref or an Fn::GetAtt, or "".
func referent(value any) string {
	call, _ := value.(map[string]any)
	id, _ := call["Ref"].(string)
	if arguments, _ := call["Fn::GetAtt"].([]any); len(arguments) > 0 {
		id, _ = arguments[0].(string)
	}
	return id
}

// clashes lists the target's resources of identity that the stack has in another form. An update of one would change
// the role under its nodes, or fail: an entry's type is fixed, and its replacement would be the role's second entry.
func clashes(now, target Content) []string {
	wanted := identityOf(target)
	_, entryType := entryOf(now, wanted.roleID)
	if now.has(wanted.roleID) && (replaces(now, target, wanted.roleID) || typesDiffer(entryType, wanted.entryType)) {
		return wanted.ids()
	}
	if now.has(wanted.profileID) && differ(now, target, wanted.profileID, "Roles") {
		return []string{wanted.profileID}
	}
	return nil
}

// aroundIdentityInUse returns the wanted template, or the same with an interim identity if the running nodes use
// resources that have to be made anew. The nodes then move to the interim one, and later back to the file's own.
func (w *walker) aroundIdentityInUse() Content {
	held, wanted := identityOf(w.now), identityOf(w.Wanted)
	blocked := clashes(w.now, w.Wanted)
	if isManaged(w.Wanted) {
		// Another role means another node group, which CloudFormation makes before it deletes the old group and role.
		// But EKS keeps the entry that a role has, whatever its type.
		blocked = nil
		if wanted.roleID != "" && wanted.sameRole(held) && typesDiffer(held.entryType, wanted.entryType) {
			blocked = wanted.ids()
		}
	}
	inUse := func(id string) bool { return slices.Contains(held.ids(), id) }
	if !slices.ContainsFunc(blocked, inUse) {
		return w.Wanted
	}
	w.advise(newPoolAdvice)
	prefix := "Interim"
	for n := 2; slices.ContainsFunc(blocked, func(id string) bool { return inUse(prefix + id) }); n++ {
		prefix = "Interim" + strconv.Itoa(n)
	}
	return w.Wanted.edited(func(t parsed.Template) {
		resources := t.Object("Resources")
		for _, id := range blocked {
			delete(t.Properties(id), "RoleName")
			resources[prefix+id] = resources[id]
			delete(resources, id)
			redirect(map[string]any(t), id, prefix+id)
		}
	})
}

// redirect makes every reference to one resource name another.
func redirect(value any, from, to string) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			redirect(item, from, to)
		}
	case map[string]any:
		if value["Type"] == stack.UserDataType {
			return // it holds the user's own maps, and refers to no role
		}
		if value["Ref"] == from {
			value["Ref"] = to
		}
		for key, item := range value {
			list, _ := item.([]any)
			if i := slices.Index(list, any(from)); i >= 0 && (key == "Fn::GetAtt" || key == "DependsOn") {
				list[i] = to
			}
			redirect(item, from, to)
		}
	}
}

// movesNodes reports whether a roll of the same group gives its nodes another profile or role.
func (w *walker) movesNodes(target Content) bool {
	held, next := identityOf(w.now), identityOf(target)
	sameProfile := held.profileID == next.profileID && held.profileARN == next.profileARN
	return !isManaged(w.now) && !isManaged(target) && (!sameProfile || !held.sameRole(next))
}

// prepareIdentity returns the step, if any, that must come before the nodes can take the target's identity.
func (w *walker) prepareIdentity(target Content) (step Step, needed bool) {
	held, next := identityOf(w.now), identityOf(target)
	unused := where(identityIDs(w.now), func(id string) bool { return !slices.Contains(held.ids(), id) })
	if slices.ContainsFunc(clashes(w.now, target), func(id string) bool { return slices.Contains(unused, id) }) {
		return w.stepTo(w.now.without(unused)), true
	}
	if held.entryID != "" && next.entryID == "" && held.sameRole(next) && !isRetained(w.now, held.entryID) {
		w.advise(newPoolAdvice)
		return handOver(w.now, []string{held.entryID}), true
	}
	// A rollback deletes what its update made, while the nodes that it takes back are still draining.
	missing := where(next.ids(), func(id string) bool { return !w.now.has(id) })
	if w.movesNodes(target) && len(missing) > 0 {
		return Step{To: w.now.with(target, missing), Does: "create " + strings.Join(missing, ", ")}, true
	}
	return Step{}, false
}

// keepingIdentityInUse adds to the target what the old nodes need. A roll ends before they have drained.
func (w *walker) keepingIdentityInUse(target Content) Content {
	if !w.movesNodes(target) {
		return target
	}
	held, next := identityOf(w.now), identityOf(target)
	w.NewIdentity = w.NewIdentity || !held.sameRole(next)
	kept := where(held.ids(), func(id string) bool { return !target.has(id) })
	if len(kept) > 0 || held.roleARN != "" && held.roleARN != next.roleARN {
		w.advise(newPoolAdvice)
	}
	return target.with(w.now, kept)
}

// handOver marks access entries so that they stay in the cluster when a later step takes them out of the template.
func handOver(c Content, ids []string) Step {
	to := c.edited(func(t parsed.Template) {
		for _, id := range ids {
			t.Object("Resources", id)["DeletionPolicy"] = "Retain"
			mark(t.Object("Resources", id))
		}
	})
	return Step{To: to, Does: "set DeletionPolicy to Retain on " + strings.Join(ids, ", ") + ", so that the nodes keep their access entry"}
}

func isRetained(c Content, id string) bool {
	return c.resource(id).Text("DeletionPolicy") == "Retain"
}
