package gateway

import (
	"errors"
	"net/http"

	"github.com/gin-gonic/gin"

	"testhand/server/refusal"
	"testhand/shared/mailbox"
	"testhand/shared/protocol"
)

// mail answers a robot about the addresses of a run that it holds: a POST hands one out, and a GET reads one.
func (g *Gateway) mail(c *gin.Context, who identity) error {
	r, err := g.Runs.Store.HeldRun(c, who.robot, c.Param("run"))
	var answer any
	switch {
	case err != nil:
	case g.Mailbox == nil:
		err = refusal.New(protocol.MailboxOff, "", "%v", mailbox.ErrOff)
	case c.Request.Method == http.MethodPost:
		answer, err = g.Mailbox.NewAddress(c, r.ID)
	default:
		answer, err = g.Mailbox.Messages(c, r.ID, c.Query("address"))
	}
	if errors.Is(err, mailbox.ErrUnknown) || errors.Is(err, mailbox.ErrFull) {
		return refusal.Conflict("", "%v", err)
	} else if err == nil {
		c.JSON(http.StatusOK, answer)
	}
	return err
}
