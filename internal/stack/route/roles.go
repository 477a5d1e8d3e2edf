package route

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/nodeuserdata/nodeuserdata/internal/format/rule"
	"github.com/nodeuserdata/nodeuserdata/internal/stack"
)

// holder is a deployed pool, and the identity of its nodes.
type holder struct {
	Pool
	identity
}

// Roles knows who holds each role now, and which entries the shared stack has and will have.
type Roles struct {
	// byARN and byName list the holders of a role. byName has the roles whose ARN no template gives.
	byARN, byName map[string][]*holder
	// deployedTypes and wantedTypes give the type of each of the shared stack's entries, by its role.
	deployedTypes, wantedTypes map[string]string
}

// NewRoles takes the same arguments as ForShared.
func NewRoles(shared Change, pools []Pool) *Roles {
	r := &Roles{
		byARN: map[string][]*holder{}, byName: map[string][]*holder{},
		deployedTypes: entryTypes(shared.Deployed), wantedTypes: entryTypes(shared.Wanted),
	}
	for _, pool := range pools {
		h := &holder{pool, identityOf(pool.Deployed)}
		switch arn := cmp.Or(h.roleARN, pool.RoleARN); {
		case arn != "":
			r.byARN[arn] = append(r.byARN[arn], h)
		case h.roleName != "":
			r.byName[h.roleName] = append(r.byName[h.roleName], h)
		}
	}
	return r
}

func entryTypes(shared Content) map[string]string {
	types := map[string]string{}
	for _, id := range shared.ids(stack.AccessEntryType) {
		entry := shared.Template.Properties(id)
		types[entry.Text("PrincipalArn")] = entry.Text("Type")
	}
	return types
}

// Refusals names the change of a pool's role that no order of steps makes safe, if there is one.
func (r *Roles) Refusals(pool Pool) []Refusal {
	reason, fix := ownRoleProblem(pool)
	if reason == "" {
		reason, fix = r.givenRoleProblem(pool)
	}
	if reason == "" {
		return nil
	}
	return []Refusal{{Rule: rule.UnsafeRoleChange, Reason: reason, Fix: fix}}
}

func ownRoleProblem(pool Pool) (reason, fix string) {
	held, wanted := identityOf(pool.Deployed), identityOf(pool.Wanted)
	const otherName = "change iam.role.name as well, or remove it"
	bothManaged := isManaged(pool.Deployed) && isManaged(pool.Wanted)
	sameName := wanted.roleID != "" && wanted.roleName != "" && wanted.roleName == held.roleName
	switch {
	case sameName && held.roleID != wanted.roleID:
		return "the new role has the same name as the running nodes' role, and IAM allows a name only once", otherName
	case sameName && bothManaged && replaces(pool.Deployed, pool.Wanted, wanted.roleID):
		return "the new role's name differs from the old one only in letter case, and IAM takes the two for the same name",
			"keep iam.role.name as it was, or choose another name"
	case sameName && bothManaged && held.entryType != wanted.entryType:
		return "EKS has given the role an access entry of the type " + held.entryType + ", and the new nodes need " + wanted.entryType, otherName
	case held.profileARN != "" && held.profileARN == wanted.profileARN && held.roleARN != wanted.roleARN:
		return "the role changes but the instance profile does not, so the running nodes are not replaced and lose their access entry",
			"put the new role in a new instance profile, and set iam.instanceProfile.arn to it"
	case !isManaged(pool.Wanted) && wanted.roleID != "" && wanted.entryID == "" && held.roleID == wanted.roleID &&
		differ(pool.Deployed, pool.Wanted, wanted.roleID, "RoleName"):
		return "the nodes need a temporary role while their role is replaced, but with iam.accessEntry: false that role gets no access entry",
			"add the changed pool under a new name, and then remove this one with `nodeuserdata deploy --prune`"
	}
	return "", ""
}

func (r *Roles) givenRoleProblem(pool Pool) (reason, fix string) {
	wanted := identityOf(pool.Wanted)
	arn := wanted.roleARN
	if arn == "" {
		return "", ""
	}
	const otherRole = "give the pool another iam.roleArn, or remove that key to get a generated role"
	wantedType := cmp.Or(wanted.entryType, r.wantedTypes[arn])
	for _, h := range slices.Concat(r.byARN[arn], r.byName[wanted.roleName]) {
		entryType := cmp.Or(r.deployedTypes[arn], h.entryType)
		toSelfManaged := h.Name == pool.Name && !isManaged(pool.Wanted)
		switch {
		case h.roleID != "" && h.losesRole():
			return "the stack of " + h.Name + " made the role " + arn + ", and this deployment deletes it", "use a role that is created outside the pools' stacks"
		case typesDiffer(entryType, wantedType):
			return fmt.Sprintf("the role %s has an access entry of the type %s for the running nodes of %s, and the new nodes need %s; "+
				"a role has one entry, and its type cannot change", arn, entryType, h.Name, wantedType), otherRole
		case isManaged(h.Deployed) && !isManaged(pool.Wanted) && r.deployedTypes[arn] == "" && (r.wantedTypes[arn] != "" || toSelfManaged):
			return "EKS created the access entry of " + arn + " for the managed pool " + h.Name +
				", and may delete it with that pool; the shared stack cannot take it over", otherRole
		}
	}
	return "", ""
}

// losesRole reports whether the deployment deletes the role that the holder's own stack has made.
func (h *holder) losesRole() bool {
	next := identityOf(h.Wanted)
	return h.Pruned || h.Wanted.Exists() && (!h.sameRole(next) || typesDiffer(h.entryType, next.entryType))
}
