package stacks

import "strings"

// Status is the status of a stack or of one of its resources.
type Status string

// The statuses that the commands treat specially.
const (
	// InReview is a new stack whose first change set has not been executed. It has no template and no resource.
	InReview Status = "REVIEW_IN_PROGRESS"
	// CreationRolledBack is a stack whose creation failed. It has no resource, and can only be deleted.
	CreationRolledBack   Status = "ROLLBACK_COMPLETE"
	UpdateFailed         Status = "UPDATE_FAILED"
	UpdateRollbackFailed Status = "UPDATE_ROLLBACK_FAILED"
	Deleted              Status = "DELETE_COMPLETE"
)

// Busy reports whether an operation is under way.
func (s Status) Busy() bool {
	return strings.HasSuffix(string(s), "_IN_PROGRESS") && s != InReview
}

// Failed reports whether an operation has stopped halfway. Such a stack takes no change set.
func (s Status) Failed() bool {
	return strings.HasSuffix(string(s), "_FAILED")
}

// RolledBack reports whether the last operation failed and has been undone.
func (s Status) RolledBack() bool {
	return strings.HasSuffix(string(s), "ROLLBACK_COMPLETE")
}

// RollingBack reports whether an operation has failed and is being undone.
func (s Status) RollingBack() bool {
	return s.Busy() && strings.Contains(string(s), "ROLLBACK")
}

// Empty reports whether the stack holds no resource, so that a deployment creates it.
func (s Status) Empty() bool {
	return s == InReview || s == CreationRolledBack || s == Deleted
}

// Succeeded reports whether the last operation ended well.
func (s Status) Succeeded() bool {
	return strings.HasSuffix(string(s), "_COMPLETE") && !s.RolledBack()
}

// begins reports whether a stack's operation starts with this status.
func (s Status) begins() bool {
	return s == "CREATE_IN_PROGRESS" || s == "UPDATE_IN_PROGRESS" || s == "DELETE_IN_PROGRESS" || s == "IMPORT_IN_PROGRESS"
}
