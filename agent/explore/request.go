package explore

import (
	"encoding/json"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"testhand/agent/browser"
)

// request is a browser's request, taken apart.
type request struct {
	browser.Request
	address *url.URL
	// fields are the query's and the body's. Of nested JSON, each value stands under its innermost key.
	fields url.Values
	// operations are what it says that it does, other than in its path: do=delete, or a GraphQL mutation.
	operations []string
	// writes says that it is no read, whatever its method, and vague that a part of it does not say what it changes.
	writes, vague bool
}

var (
	operationKeys = strings.Fields("do action act op operation cmd command method intent task fn func call mode event verb")
	forgeryKey    = regexp.MustCompile(`(?i)[cx]srf|nonce`)
	assetName     = regexp.MustCompile(`(?i)\.(m?js|css|map|png|jpe?g|gif|svg|webp|avif|ico|woff2?|ttf|otf|mp[34]|webm)$`)
)

// overrideKey holds the method that a request stands for.
const overrideKey = "_method"

func isOperationKey(key string) bool {
	words := wordsOf(key)
	return len(words) > 0 && (slices.Contains(operationKeys, words[0]) || words[len(words)-1] == "action")
}

func readRequest(sent browser.Request) (request, bool) {
	address, err := url.Parse(sent.URL)
	if err != nil {
		return request{}, false
	}
	// Some apps part their fields with semicolons.
	address.RawQuery = strings.ReplaceAll(address.RawQuery, ";", "&")
	r := request{Request: sent, address: address, fields: address.Query()}
	r.vague = !r.readBody() || r.Partial
	for _, name := range []string{"X-Http-Method-Override", "X-Http-Method", "X-Method-Override"} {
		if method := r.Header.Get(name); method != "" {
			r.fields.Add(overrideKey, method)
		}
	}
	for key, values := range r.fields {
		for _, value := range values {
			switch {
			case isOperationKey(key):
				r.operations = append(r.operations, key+"="+value)
				r.writes = r.writes || key == overrideKey && !isReadMethod(strings.ToUpper(value))
			case key == "query" && graphQL.MatchString(value):
				operation, vague := graphQLOperation(value)
				r.operations, r.writes, r.vague = append(r.operations, operation), r.writes || operation != "query", r.vague || vague
			}
		}
	}
	slices.Sort(r.operations)
	return r, true
}

// readBody reports whether the body was of a sort that it can read.
func (r *request) readBody() bool {
	kind, parameters, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	var decoded any
	switch {
	case r.Body == "":
		return true
	case kind == "multipart/form-data":
		parts := multipart.NewReader(strings.NewReader(r.Body), parameters["boundary"])
		for {
			part, err := parts.NextPart()
			if err != nil {
				return err == io.EOF //nolint:errorlint // A wrapped one means that the body is cut off.
			}
			value, _ := io.ReadAll(io.LimitReader(part, 4096)) // The next part reports the error.
			r.fields.Add(part.FormName(), string(value))
		}
	case json.Unmarshal([]byte(r.Body), &decoded) == nil:
		r.addJSON("", decoded)
		return true
	}
	form, err := url.ParseQuery(r.Body)
	for key, values := range form {
		r.fields[key] = append(r.fields[key], values...)
	}
	return err == nil && kind == "application/x-www-form-urlencoded"
}

func (r *request) addJSON(key string, value any) {
	switch value := value.(type) {
	case map[string]any:
		r.fields.Add(key, "")
		for inner, v := range value {
			r.addJSON(inner, v)
		}
	case []any:
		for _, v := range value {
			r.addJSON(key, v)
		}
	default:
		r.fields.Add(key, fmt.Sprint(value))
	}
}

func isReadMethod(method string) bool {
	return method == http.MethodGet || method == http.MethodHead || method == http.MethodOptions
}

func (r request) isRead() bool { return isReadMethod(r.Method) && !r.writes }

func (r request) segments() []string {
	return strings.FieldsFunc(r.address.Path, func(c rune) bool { return c == '/' })
}

func (r request) hasField(test func(key string) bool) bool {
	for key, values := range r.fields {
		if test(key) && slices.ContainsFunc(values, func(v string) bool { return !slices.Contains([]string{"0", "false", "<nil>"}, v) }) {
			return true
		}
	}
	return false
}

// id names the request in a question, without what changes from one sending to the next.
func (r request) id() string {
	return strings.Join(append([]string{r.Method, pathTemplate(r.address.Path)}, slices.Compact(r.operations)...), " ")
}

// effect is what the request itself gives away. Where signs disagree, it is all of them.
func (r request) effect() effect {
	var e effect
	for _, operation := range r.operations {
		if e |= meaning(operation); hasWord(operation, "put") {
			e |= edits
		}
	}
	if r.isRead() {
		return r.readEffect(e)
	}
	e |= meaning(r.address.Path) | map[string]effect{http.MethodPut: edits, http.MethodPatch: edits, http.MethodDelete: deletes}[r.Method]
	for _, sign := range []effect{deletes, edits} {
		if r.hasField(func(key string) bool { return meaning(key)&sign != 0 }) {
			e |= sign
		}
	}
	if r.hasField(isPasswordKey) {
		e |= secures
	}
	if r.hasField(func(key string) bool {
		return hasWord(key, "cvv", "cvc", "iban", "cardnumber") || hasWord(key, "card") && hasWord(key, "number")
	}) {
		e |= bills
	}
	if r.vague {
		e |= unclear
	}
	return e
}

// readEffect finds the GET that is a write. A path such as /edit or /orders is taken for a page that only shows something.
func (r request) readEffect(operations effect) effect {
	e := operations & (edits | deletes | signsOut)
	if assetName.MatchString(r.address.Path) && r.Asset {
		return e
	}
	namesRecord, segments := r.hasField(isIDKey), r.segments()
	for i, segment := range segments {
		name := strings.TrimSuffix(segment, path.Ext(segment))
		e |= linkEffect(name, namesRecord || slices.ContainsFunc(segments[i+1:], isVariable))
		if i > 0 && isVariable(segments[i-1]) && hasWord(name, "archive", "mark") {
			e |= edits
		}
	}
	for _, operation := range r.operations {
		if e |= linkEffect(operation, namesRecord); e == 0 && !r.Asset && mayWrite(operation) {
			e = unclear
		}
	}
	for key := range r.fields {
		if e |= command(key) & (deletes | signsOut); hasWord(key, "add") || hasWord(key, switches...) {
			e |= command(key)
		}
		// Only a request that changes something needs protection from forgery.
		if r.Page && r.fields.Get(key) != "" && forgeryKey.MatchString(key) && (operations|meaning(r.address.Path))&signsIn == 0 {
			e |= unclear
		}
	}
	return e
}

// linkEffect is what a GET does for one name in its address. Aimed says that it names a record too.
func linkEffect(name string, aimed bool) effect {
	switch does := command(name); {
	case aimed && hasWord(name, "add", "buy", "send"):
		return does
	case strings.EqualFold(name, "save") || aimed && hasWord(name, "save"):
		return edits
	case hasWord(name, switches...):
		return does & (deletes | signsOut | edits | secures | messages)
	default:
		return does & (deletes | signsOut)
	}
}

// mayWrite reports whether a GET's operation, such as do=frob, gives an order that is not known to only show something.
func mayWrite(operation string) bool {
	key, value, _ := strings.Cut(operation, "=")
	words := wordsOf(value)
	switch {
	case len(words) == 0 || key == overrideKey || isVariable(value):
		return false
	case hasWord(value, "save", "submit", "store", "commit", "apply", "confirm", "write"):
		return true
	}
	plural := len(words) == 1 && strings.HasSuffix(words[0], "s") && !strings.HasSuffix(words[0], "ss")
	return !hasWord(key, nounKeys...) && !plural && !hasWord(value, showing...) && meaning(value)&(signsIn|signsUp) == 0
}

// nounKeys are operation keys that as often name a record or a way to show a page.
var nounKeys = strings.Fields("mode event task call intent")

// showing are the operations that only show something, or a form.
var showing = strings.Fields(`view show display list index browse get read fetch load open find search query filter sort page detail info
	history diff recent compare preview print export download raw feed rss help about home main overview dashboard profile
	admin media backlink report calendar form add new`)

// switches are changes that take no form, so that a link may well make them.
var switches = strings.Fields("toggle approve reject publish unpublish enable disable deactivate unarchive revert restore revoke resend restart")

func isPasswordKey(key string) bool {
	return hasWord(key, "password", "password1", "passwd", "pass", "pwd")
}

func isIDKey(key string) bool {
	return hasWord(key, "id", "ids", "pk", "uuid", "sku", "product", "item")
}

// addsToCollection reports whether the request has the form in which REST makes a record: a POST to /things that names none.
func (r request) addsToCollection() bool {
	segments := r.segments()
	return r.Method == http.MethodPost && len(segments) > 0 && strings.HasSuffix(segments[len(segments)-1], "s") &&
		len(r.operations) == 0 && !r.hasField(func(key string) bool { return slices.Contains([]string{"id", "ids", "pk", "uuid"}, key) })
}
