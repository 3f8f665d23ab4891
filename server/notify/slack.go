package notify

import "strings"

const (
	zeroWidth = "\u200b"
	// maxSection is Slack's limit on the text of one block.
	maxSection = 3000
)

type slackMessage struct {
	// Text is for Slack's alerts, and for services that know no blocks.
	Text        string       `json:"text"`
	Mrkdwn      bool         `json:"mrkdwn"`
	UnfurlLinks bool         `json:"unfurl_links"`
	UnfurlMedia bool         `json:"unfurl_media"`
	Blocks      []slackBlock `json:"blocks"`
}

type slackBlock struct {
	Type string    `json:"type"`
	Text slackText `json:"text"`
}

type slackText struct {
	Type  string `json:"type"`
	Text  string `json:"text"`
	Emoji *bool  `json:"emoji,omitempty"`
}

func forSlack(n Notice) slackMessage {
	escaped := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace
	// Other services read the text as Markdown, with mentions and links of their own.
	inert := strings.NewReplacer("@", "@"+zeroWidth, "](", "]"+zeroWidth+"(", "]:", "]"+zeroWidth+":").Replace
	message := slackMessage{Text: inert(escaped(n.heading() + "\n" + n.text()))}
	var section string
	for _, line := range append(append([]string{n.heading(), ""}, n.Lines...), "") {
		if line = escaped(line); section != "" && (line == "" || len(section)+len(line) >= maxSection) {
			message.Blocks = append(message.Blocks, slackBlock{"section", slackText{"plain_text", strings.TrimSpace(section), new(false)}})
			section = ""
		}
		if line != "" {
			section += line + "\n"
		}
	}
	if n.URL != "" {
		message.Blocks = append(message.Blocks, slackBlock{"section", slackText{Type: "mrkdwn", Text: "<" + escaped(n.URL) + "|Open in Testhand>"}})
	}
	return message
}
