package interpret

import (
	"slices"
	"strings"
)

// mendable are the grammar's words that are recognised with one slip of the fingers.
var mendable = strings.Fields(`click select enter field button dropdown checkbox displayed visible message should
	appears disappear disappears navigate redirected enabled disabled contains heading verify password column`)

// lookalikes are real words that are one slip from a mendable one.
var lookalikes = strings.Fields(`filed fields buttons messages headings columns appear contain enable disable display
	displays checkboxes dropdowns passwords entry center entree navigates enters clicks selects redirect disables enables`)

// mend returns a word in lower case. Names are capitalised, so only a first word or a lower-case one is mended.
func mend(raw string, first bool) string {
	word := strings.ReplaceAll(strings.ToLower(raw), "’", "'")
	if len(word) < 4 || !first && word != raw {
		return word
	}
	for _, known := range mendable {
		if word[0] == known[0] && oneSlip(word, known) && !slices.Contains(mendable, word) && !slices.Contains(lookalikes, word) {
			return known
		}
	}
	return word
}

// oneSlip allows a dropped, doubled or swapped letter. A wrong letter too often makes another word.
func oneSlip(typed, known string) bool {
	if len(typed) < len(known)-1 || len(typed) > len(known)+1 {
		return false
	}
	if string(slices.Compact([]byte(typed))) == string(slices.Compact([]byte(known))) {
		return true
	}
	for i := 1; i < len(known); i++ {
		if typed == known[:i]+known[i+1:] && i < len(known)-1 || i > 1 && typed == known[:i-1]+known[i:i+1]+known[i-1:i]+known[i+1:] {
			return true
		}
	}
	return false
}
