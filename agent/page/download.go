package page

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"testhand/shared/action"
)

// recentDownloads lists the files of this step, or of the case if the step did nothing.
func (v View) recentDownloads() []Download {
	if v.Acted {
		return v.Downloads[v.OldDownloads:]
	}
	return v.Downloads
}

func (v View) downloaded(c action.Check) Finding {
	var names []string
	for _, file := range v.recentDownloads() {
		wanted := c.Subject.Name
		if wanted == "" || strings.EqualFold(file.Name, wanted) || strings.HasPrefix(wanted, ".") && strings.EqualFold(path.Ext(file.Name), wanted) {
			f := decided(!c.Not, nil, action.Quote(file.Name)+" was downloaded")
			f.Final = true
			return f
		}
		names = append(names, file.Name)
	}
	f := decided(c.Not, nil, "nothing was downloaded")
	if f.Absence = c.Not; len(names) > 0 {
		f.Observed = quoteAll(names) + " was downloaded"
	}
	return f
}

func (v View) fileContent(c action.Check) Finding {
	files := v.Downloads
	if c.Subject.Name != "" {
		files = slices.DeleteFunc(slices.Clone(files), func(d Download) bool { return !strings.EqualFold(d.Name, c.Subject.Name) })
	}
	if len(files) == 0 {
		return contradicted(nil, "nothing of that kind was downloaded")
	}
	file := files[len(files)-1]
	if !slices.Contains(v.recentDownloads(), file) {
		return undecided(nil, "this step downloaded nothing, and "+action.Quote(file.Name)+" is an earlier step's")
	}
	if !file.Readable || c.That != action.Contains {
		return undecided(nil, action.Quote(file.Name)+" cannot be compared as plain text")
	}
	observed := fmt.Sprintf("%s does not hold %s", action.Quote(file.Name), action.Quote(c.Value))
	text, want := file.Text, c.Value
	if !c.MatchCase {
		text, want = strings.ToLower(text), strings.ToLower(want)
	}
	holds := hasWhole(oneLine(text), oneLine(want))
	if holds {
		observed = fmt.Sprintf("%s holds %s", action.Quote(file.Name), action.Quote(c.Value))
	} else if !c.Literal {
		return undecided(nil, observed)
	}
	f := decided(holds != c.Not, nil, observed)
	f.Final = !v.Acted
	return f
}
