package live

import "github.com/nodeuserdata/nodeuserdata/internal/stack/route"

// Holds reports whether the stack has exactly this template and these tags. The zero content means no stack. s may be nil.
func (s *Stack) Holds(c route.Content) bool {
	return s.Exists() == c.Exists() && s.Content().Equal(c)
}

// Content returns what the stack holds. s may be nil.
func (s *Stack) Content() route.Content {
	if !s.Exists() {
		return route.Content{}
	}
	return route.Content{Body: s.Body, Template: s.Template, Tags: s.Tags}
}

// Unsettled reports whether the stack's resources may still be those of an earlier template.
func (s *Stack) Unsettled() bool {
	return s.Exists() && (s.Status.Busy() || s.Status.Failed())
}
