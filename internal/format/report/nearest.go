package report

import "strings"

// maxName is the longest name that is checked for typos. editDistance needs one bit of a uint64 for each byte.
const maxName = 64

// Nearest returns the known name that name is most likely a typo of, or "" if none is close. An input can have tens
// of thousands of unknown names, so each comparison is cheap.
func Nearest(name string, known []string) string {
	name = strings.ToLower(name)
	var places letterPlaces
	for i := range min(len(name), maxName) {
		places.add(name[i], i)
	}
	best, bestDistance := "", max(2, len(name)/3)+1
	for _, candidate := range known {
		gap := len(name) - len(candidate)
		if max(gap, -gap) >= bestDistance || len(name) > maxName {
			continue
		}
		distance := places.editDistance(len(name), candidate, bestDistance)
		if distance < bestDistance && distance < len(candidate) {
			best, bestDistance = candidate, distance
		}
	}
	if best != "" || len(name) < shortestWord {
		return best
	}
	// A name with a word added or left out, such as NodeLabels for Labels.
	for _, candidate := range known {
		if len(candidate) > max(len(best), shortestWord-1) && overlap(name, candidate) {
			best = candidate
		}
	}
	return best
}

// shortestWord is the shortest name that is looked for inside another. A shorter one would match by accident.
const shortestWord = 4

// overlap reports whether the longer of two names holds the shorter, in any letter case.
func overlap(a, b string) bool {
	if len(a) < len(b) {
		a, b = b, a
	}
	const lowerCase = 0x20
	for i := 0; i+len(b) <= len(a); i++ {
		if a[i]|lowerCase == b[0]|lowerCase && strings.EqualFold(a[i:i+len(b)], b) {
			return true
		}
	}
	return false
}

// letterPlaces has, for each byte, a bit for each place where a name has it in either letter case.
type letterPlaces [256]uint64

func (p *letterPlaces) add(letter byte, place int) {
	p[letter] |= 1 << place
	if 'a' <= letter && letter <= 'z' {
		p[letter-'a'+'A'] |= 1 << place
	}
}

// editDistance is the Levenshtein distance from a name of this length, or limit if it is no less than that.
// It is Myers's bit-vector algorithm: up and down mark where a column of the usual table rises and falls by one.
func (p *letterPlaces) editDistance(length int, candidate string, limit int) int {
	if length == 0 {
		return len(candidate)
	}
	distance, up, down := length, ^uint64(0), uint64(0)
	for i := range len(candidate) {
		equal := p[candidate[i]] | down
		same := (((equal & up) + up) ^ up) | equal
		rises, falls := down|^(same|up), up&same
		distance += int(rises>>(length-1)&1) - int(falls>>(length-1)&1)
		if left := len(candidate) - 1 - i; distance-left >= limit {
			return limit
		}
		rises, falls = rises<<1|1, falls<<1
		up, down = falls|^(same|rises), rises&same
	}
	return distance
}
