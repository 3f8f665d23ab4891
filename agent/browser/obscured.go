package browser

import (
	"context"
	"errors"
	"slices"

	"testhand/agent/page"
)

type exhibit struct {
	Element int   `json:"element"`
	Covers  []int `json:"covers"`
	Others  []int `json:"others"`
}

// Obscured returns the exhibits of the last snapshot that are wholly covered, or drawn in the colour of their background.
func (s *Session) Obscured(ctx context.Context, exhibits []page.Exhibit) (found []page.Obscured, err error) {
	byDocument := map[page.Ref][]page.Exhibit{}
	for _, e := range exhibits {
		in := page.Ref{Document: e.Element.Ref.Document}
		byDocument[in] = append(byDocument[in], e)
	}
	for in, exhibits := range byDocument {
		d, err := s.documentOf(in)
		if err != nil {
			return nil, err
		}
		asked := make([]exhibit, len(exhibits))
		for i, e := range exhibits {
			asked[i] = exhibit{e.Element.Ref.Element, elementsOf(e.Covers), elementsOf(e.Others)}
		}
		answers, err := probe[[]int](ctx, s, d, "obscured", asked)
		if errors.Is(err, errDialog) {
			err = ErrChanged
		}
		if err != nil {
			return nil, err
		}
		for i, by := range answers {
			if at := slices.Index(asked[i].Covers, by); at >= 0 {
				found = append(found, page.Obscured{Element: exhibits[i].Element, Cover: exhibits[i].Covers[at]})
			} else if by != 0 {
				found = append(found, page.Obscured{Element: exhibits[i].Element})
			}
		}
	}
	return found, nil
}

func elementsOf(nodes []*page.Node) []int {
	elements := make([]int, len(nodes))
	for i, n := range nodes {
		elements[i] = n.Ref.Element
	}
	return elements
}
