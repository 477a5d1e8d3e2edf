package stack

import (
	"maps"
	"strconv"
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/tree"
	"github.com/nodeuserdata/nodeuserdata/internal/node/parts"
	"github.com/nodeuserdata/nodeuserdata/internal/stack/token"
)

// UserDataType is the type of the resources that the provider answers.
const UserDataType = "Custom::NodeUserData"

// serviceTimeout, in seconds, leaves room for Lambda's two retries. CloudFormation's default is an hour.
const serviceTimeout = "300"

// Document is user data as a template refers to it.
type Document struct {
	Base64 Join
	Digest GetAtt
	// Checks lists the logical IDs that a resource which uses Base64 must depend on. It is empty for user data in one part.
	Checks []string
}

// UserDataTemplate declares one node's user data, in as many resources as its size needs.
func UserDataTemplate(properties *tree.Node, serviceToken any) (*Template, Document) {
	t := newTemplate()
	return t, t.addUserData("", properties, serviceToken)
}

// addUserData adds <prefix>Part1, <prefix>Part2, ... and, if there are several, <prefix>Verify.
// No ID carries the count, so a document that grows or shrinks keeps the resources that it has.
func (t *Template) addUserData(prefix string, properties *tree.Node, serviceToken any) Document {
	add := func(id string, given Object) {
		given["ServiceToken"] = serviceToken
		given["ServiceTimeout"] = serviceTimeout
		t.add(id, UserDataType, given)
	}
	shared, _ := token.Template(properties).(Object)
	maps.DeleteFunc(shared, func(key string, _ any) bool { return strings.EqualFold(key, "Parts") })

	count := countParts(properties)
	document := Document{Digest: GetAtt{prefix + "Part1", "Digest"}}
	for part := 1; part <= count; part++ {
		id := prefix + "Part" + strconv.Itoa(part)
		given := maps.Clone(shared)
		given["Parts"] = strconv.Itoa(count)
		given["Part"] = strconv.Itoa(part)
		add(id, given)
		document.Base64 = append(document.Base64, GetAtt{id, parts.Attribute(part, count)})
	}
	if count > 1 {
		id := prefix + "Verify"
		add(id, Object{"Verify": Object{"UserData": document.Base64, "Digest": document.Digest}})
		document.Checks = []string{id}
	}
	return document
}
