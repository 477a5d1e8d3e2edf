package stack

func allow(resource any, actions ...string) Object {
	return Object{"Effect": "Allow", "Action": actions, "Resource": resource}
}

func policyDocument(statements ...any) Object {
	return Object{"Version": "2012-10-17", "Statement": statements}
}

func inlinePolicy(name string, statements ...any) Object {
	return Object{"PolicyName": name, "PolicyDocument": policyDocument(statements...)}
}

// addServiceRole adds a role with one inline policy, which a service assumes through the trust actions.
func (t *Template) addServiceRole(id, service string, trustActions []string, policy Object) *Resource {
	trust := Object{"Effect": "Allow", "Principal": Object{"Service": service}, "Action": trustActions}
	return t.add(id, RoleType, Object{"AssumeRolePolicyDocument": policyDocument(trust), "Policies": []any{policy}})
}
