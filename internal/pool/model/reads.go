package model

import "strings"

// OwnAccount stands in an ARN for the stack's account, where the file does not name it. It is as long as an account's ID.
const OwnAccount = "<account-id>"

// ReadsPolicy names the inline policy that lets the nodes fetch their files.
const ReadsPolicy = "files"

// Read is a right that the nodes need to fetch one file.
type Read struct {
	Action, ARN string
}

// DescribeReads lists the rights for a message.
func DescribeReads(reads []Read) string {
	var rights []string
	for _, read := range reads {
		rights = append(rights, read.Action+" on "+read.ARN)
	}
	return strings.Join(rights, ", ")
}
