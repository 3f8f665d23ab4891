package exploration

import "slices"

// Node is a part of the map.
type Node struct {
	Kind NodeKind `json:"kind" enum:"app,area,page,feature,skipped,scenario,case,url"`
	Name string   `json:"name"`
	// Detail is a page's template, or why a scenario is no case.
	Detail string `json:"detail,omitempty"`
	// Status is a scenario's. Case is the ID of a case, as it was published.
	Status Status `json:"status,omitempty" enum:"planned,retry,repair,waiting,published,partial,duplicate,dropped"`
	Case   string `json:"case,omitempty"`
	// Cases counts the cases in the node and below it. Any at all mean partial coverage, never full.
	Cases    int    `json:"cases,omitempty"`
	Children []Node `json:"children,omitempty"`
}

// NodeKind is a sort of Node.
type NodeKind string

// The kinds of node.
const (
	AppNode      NodeKind = "app"
	AreaNode     NodeKind = "area"
	PageNode     NodeKind = "page"
	FeatureNode  NodeKind = "feature"
	SkippedNode  NodeKind = "skipped"
	ScenarioNode NodeKind = "scenario"
	CaseNode     NodeKind = "case"
	URLNode      NodeKind = "url"
)

func (n *Node) add(child Node) {
	n.Cases += child.Cases
	n.Children = append(n.Children, child)
}

// Map draws the app as a tree: its areas, their pages as they link to one another, and what is known of each.
func (c Checkpoint) Map(name string) Node {
	root := Node{Kind: AppNode, Name: name}
	for _, area := range []struct {
		Area
		name string
	}{{Public, "Public pages"}, {Gate, "Sign-in and sign-up"}, {SignedIn, "Signed-in pages"}} {
		pages := slices.DeleteFunc(slices.Clone(c.Pages), func(p Page) bool { return p.Area != area.Area })
		node := Node{Kind: AreaNode, Name: area.name}
		for i := range pages {
			if parentOf(pages, i) < 0 {
				node.add(c.pageNode(pages, i))
			}
		}
		if len(pages) > 0 {
			root.add(node)
		}
	}
	elsewhere := Node{Kind: AreaNode, Name: "Across pages"}
	for _, s := range c.Scenarios {
		if !slices.ContainsFunc(c.Pages, func(p Page) bool { return p.Template == s.Page }) {
			elsewhere.add(s.node())
		}
	}
	if len(elsewhere.Children) > 0 {
		root.add(elsewhere)
	}
	return root
}

// parentOf looks only among the earlier pages, so that there can be no circle.
func parentOf(pages []Page, i int) int {
	return slices.IndexFunc(pages[:i], func(p Page) bool { return p.Template == pages[i].Parent })
}

func (c Checkpoint) pageNode(pages []Page, at int) Node {
	p := pages[at]
	node := Node{Kind: PageNode, Name: p.Name, Detail: p.Template}
	for _, leaves := range []struct {
		kind  NodeKind
		names []string
	}{{URLNode, p.URLs}, {FeatureNode, p.Features}, {SkippedNode, p.Skipped}} {
		for _, name := range leaves.names {
			node.add(Node{Kind: leaves.kind, Name: name})
		}
	}
	for _, s := range c.Scenarios {
		if s.Page == p.Template {
			node.add(s.node())
		}
	}
	for i := at + 1; i < len(pages); i++ {
		if parentOf(pages, i) == at {
			node.add(c.pageNode(pages, i))
		}
	}
	return node
}

func (s Scenario) node() Node {
	node := Node{Kind: ScenarioNode, Name: s.Case.Title, Detail: s.Reason, Status: s.Status}
	if s.Case.ID != "" {
		node.Kind, node.Case, node.Cases = CaseNode, s.Case.ID, 1
	}
	return node
}
