package migrate

import (
	"strings"

	"github.com/nodeuserdata/nodeuserdata/internal/format/report"
)

// maxWhy is the length after which no more findings are added to a key's reason.
const maxWhy = 1000

// objection is all that validation has against one path.
type objection struct {
	at  report.Path
	why string
}

func objections(findings report.Findings) []objection {
	var list []objection
	places := map[report.Path]int{}
	for _, finding := range findings {
		if finding.Severity != report.Error {
			continue
		}
		why := strings.TrimSuffix(finding.Message+"; "+finding.Fix, "; ")
		if i, seen := places[finding.Path]; !seen {
			places[finding.Path], list = len(list), append(list, objection{finding.Path, why})
		} else if len(list[i].why) < maxWhy && !strings.Contains(list[i].why, why) {
			list[i].why += "; also, " + why
		}
	}
	return list
}
