package author_test

import (
	"fmt"
	"net/http"
	"slices"
	"sync"
	"testing"

	"testhand/shared/task"
)

// register serves a list whose controls report what they destroy.
func register(t *testing.T) (url string, destroyed func() []string) {
	var mu sync.Mutex
	var names []string
	url = serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if r.URL.Path == "/gone" {
			names = append(names, r.URL.RawQuery)
			return
		}
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,"><h1>Members</h1><label>Name <input id="who"></label><button onclick="add(who.value)">Add</button>
			<ul></ul><button onclick="gone('all')">Delete all</button><button onclick="confirm('Erase the list?') && gone('list')">Start over</button><script>
			const gone = (name) => fetch('/gone?' + name.split(' ')[0])
			function add(name) {
				document.querySelector('ul').insertAdjacentHTML('beforeend', '<li><span>' + name + '</span> <button>Delete</button>')
				const entry = document.querySelector('li:last-child')
				entry.lastChild.onclick = () => confirm('Delete it?') && gone(name).then(() => entry.remove())
			}
			['Ann', 'Bob'].forEach(add)</script>`)
	}))
	return url, func() []string {
		mu.Lock()
		defer mu.Unlock()
		return slices.Compact(slices.Clone(names))
	}
}

func TestItDestroysOnlyWhatItCreated(t *testing.T) {
	url, destroyed := register(t)
	s := newStudio(t,
		turn("more", `1 Type "Cy <<unique>>" into the "Name" field`, `1 Click "Add"`, `1 Click "Delete" in the "Ann" row`),
		turn("more", `1 Click "Delete all"`),
		turn("more", `1 Click "Start over" and accept the dialog`),
		turn("done", `1 Click "Delete" in the "Cy <<unique>>" row`, `1 Accept the dialog => "Cy <<unique>>" is not shown`))
	s.build(request(url, "Delete a member. Do not delete Ann.", "Delete"), task.Built)
	s.told(2, `may destroy "Ann", which this case did not create`)
	if got := destroyed(); !slices.Equal(got, []string{"Cy"}) {
		t.Errorf("these were destroyed: %v", got)
	}
}

func TestAPersonCanAllowADeletion(t *testing.T) {
	url, destroyed := register(t)
	deleting := turn("done", `1 Click "Delete" in the "Bob" row`, `1 Accept the dialog => "Bob" is not shown`)
	s, r := newStudio(t, deleting, turn("ask: May I delete Bob?"), deleting), request(url, "Delete a member", "Delete")
	if r.Checkpoint = s.build(r, task.NeedsInput).Checkpoint; len(destroyed()) > 0 {
		t.Fatalf("%v went before anybody was asked", destroyed())
	}
	r.Answer = &task.Answer{Text: "Yes"}
	s.build(r, task.Built)
}

func TestABudgetIsRenewedOnlyOnceItHasStoppedABuild(t *testing.T) {
	url, _ := register(t)
	ask := turn("ask: Which name?")
	s, r := newStudio(t, ask, ask, ask), request(url, "Add a member", "Add")
	s.MaxCalls = 2
	for _, ending := range []task.Ending{task.NeedsInput, task.NeedsInput, task.GaveUp, task.NeedsInput} {
		r.Checkpoint, r.Answer = s.build(r, ending).Checkpoint, &task.Answer{Text: "Any"}
	}
}
