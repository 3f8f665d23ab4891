package interpret

import (
	"strconv"
	"strings"

	"testhand/shared/action"
)

// vocabulary holds the sets of words that patterns name with "$".
var vocabulary = map[string]string{
	"$click":  "click|tap|press|hit|push|left-click|left_click",
	"$enter":  "enter|type|type_in|input|put|write|key_in|provide|insert|fill|fill_in|re-enter|retype|paste|give|supply|specify|start_typing|begin_typing|start_to_type",
	"$select": "select|choose|pick",
	"$open": "open|go_to|go_back_to|return_to|navigate_to|navigate_back_to|browse_to|visit|launch|load|access|open_up|reopen|" +
		"head_to|head_over_to|go_over_to|go_straight_to|go_directly_to|back_to|come_back_to|bring_up|pull_up|start_at|start_on|start_from|begin_at|begin_on",
	"$look":    "look_at|observe|inspect|read|view|review|examine|notice|watch|locate|have_a_look_at|take_a_look_at|read_through|glance_at",
	"$verify":  "verify|ensure|confirm|check|assert|validate|make_sure|observe|expect|see|notice|double-check",
	"$into":    "in|into|in_to|inside|on|under|to|for|at",
	"$signIn":  "log_in|login|sign_in|signin|log_on|logon|authenticate|log-in|sign-in|log_back_in|sign_back_in|get_logged_in|get_signed_in|re-login|relogin",
	"$app":     "app|application|site|website|web_site|web_application|portal|system|browser|url|application_url|app_url|base_url|website_url",
	"$user":    "user|the_user|a_user|users|i|you|we|he|she|they",
	"$someone": "$user|admin|the_admin|customer|the_customer|visitor|the_visitor|employee|the_employee|manager|the_manager|agent|the_agent|tester|the_tester",
	"$shown": "displayed|shown|visible|present|available|there|in_there|back|seen|offered|open|opened|loaded|rendered|showing|" +
		"displaying|presented|appearing|on_screen",
	"$appears":    "appear|appears|show_up|shows_up|pop_up|pops_up|come_up|comes_up|display|displays|reappear|reappears|come_back|comes_back|come|comes|drop_down|drops_down|slide_in|slides_in|slides_out|turn_up|turns_up",
	"$opens":      "open|opens|load|loads|open_up|opens_up",
	"$disappears": "disappear|disappears|vanish|vanishes|close|closes|go_away|goes_away",
	"$gone":       "gone|hidden|closed|removed|dismissed|invisible|absent|missing|nowhere|nowhere_to_be_seen|nowhere_to_be_found",
	"$shows":      "show|shows|display|displays",
	"$says":       "say|says|read|reads|ask|asks|state|states|confirms|warns|tells_me|tells_you|tells_the_user|tell_the_user",
	"$contains":   "contain|contains|include|includes|mention|mentions",
	"$saying":     "containing|saying|reading|stating|asking|named|called|labelled|labeled|titled|with_text|with_the_text|with_message|with_the_message|that_says|with_title|with_the_title",
	"$system":     "the_system|system|the_app|the_application|application|the_site|the_website",
	"$becomes": "=|equal|equals|change_to|changes_to|update_to|updates_to|default_to|defaults_to|has_the_value|has_value|have_the_value|" +
		"turns_to|resets_to|comes_to|stays_at|remains_at",
	"$setTo":      "set_to|preset_to|defaulted_to|populated_with|pre-populated_with|equal_to|changed_to|updated_to|reset_to|back_to|saved_as|unchanged_at|displayed_as|shown_as|exactly|filled_with|filled_in_with|prefilled_with|pre-filled_with",
	"$onKeyboard": "on_keyboard|on_the_keyboard|from_keyboard|from_the_keyboard|button_on_keyboard|button_on_the_keyboard",
	"$text":       "text|value|contents|content|everything|whatever_is|what_is|all_text|all_the_text",
	"$seconds":    "second|seconds|sec|secs|s",
}

// nouns are the tester's words for kinds of thing. A phrase's words are joined by "_".
var nouns = map[action.Kind]string{
	action.Button:   "button|btn|push_button|icon_button",
	action.Link:     "link|hyperlink|text_link",
	action.Icon:     "icon|symbol|icon_option",
	action.Image:    "image|logo|picture|photo|thumbnail",
	action.Tab:      "tab",
	action.Option:   "option|menu_item|menu_option|suggestion|menu_entry",
	action.Field:    "field|box|input|textbox|text_box|text_field|textfield|input_field|input_box|text_input|text_box_field|slider",
	action.Editor:   "editor|textarea|text_area|text_editor",
	action.Dropdown: "dropdown|drop-down|drop_down|combobox|combo_box|select_box|dropdown_list|drop-down_list|dropdown_menu|dropdown_field|drop-down_menu|drop_down_list|picker|selector",
	action.Checkbox: "checkbox|check_box|check-box|tickbox|tick_box|switch|toggle|checkbox_option|checkbox_field",
	action.Radio:    "radio|radio_button|radio_option",
	action.Heading:  "heading|headline|page_heading|main_heading|page_header|subheading",
	action.Text:     "text|label|word|words|caption|sentence",
	action.Line:     "line|note|count|counter|badge",
	action.Message:  "message|toast|notification|notice|toast_message|confirmation_message|alert_message|status_message|information_message|info_message|notification_bar|empty_state",
	action.Warning:  "error|error_message|validation_message|validation_error|validation_error_message|warning|warning_message|error_text|error_toast|error_notification|error_banner",
	action.Success:  "success_message|success_notification|success_toast|success_banner",
	action.Item:     "item|entry|result|record|product|list_item|search_result",
	action.Row:      "row|table_row",
	action.Column:   "column|column_heading|column_header|cell",
	action.Table:    "table|grid",
	action.List:     "list",
	action.Form:     "form",
	action.Dialog: "dialog|dialogue|confirmation_dialogue|modal|popup|pop-up|pop_up|alert|prompt|confirmation|dialog_box|modal_dialog|modal_window|alert_box|" +
		"confirmation_dialog|confirmation_popup|confirmation_box|confirmation_prompt|confirm_dialog|browser_alert|browser_prompt|browser_dialog",
	action.Calendar: "calendar|date_picker|datepicker",
	action.Region: "section|panel|pane|drawer|area|bar|banner|card|tile|block|widget|frame|iframe|sidebar|header|footer|menu|navigation|navbar|" +
		"toolbar|breadcrumb|breadcrumbs|tool_tip|results|search_results|canvas|palette|preview|tooltip|navigation_bar|nav_bar|navigation_menu|menu_bar|side_menu|side_panel",
	action.Page:     "page|screen|module|webpage|web_page",
	action.Window:   "window|browser_tab|new_tab|new_window|browser_window|popup_window|pop-up_window|new_browser_tab|new_browser_window",
	action.URL:      "url|page_url|current_url|address_bar|browser_url",
	action.Title:    "page_title|tab_title|browser_title|browser_tab_title|window_title",
	action.Download: "downloaded_file",
	action.Anything: "node|chip|element|dropmenu|drop_menu",
}

// nounKinds is nouns the other way round, with spaces between a phrase's words.
var nounKinds = func() map[string]action.Kind {
	kinds := map[string]action.Kind{}
	for kind, words := range nouns {
		for word := range strings.SplitSeq(words, "|") {
			kinds[strings.ReplaceAll(word, "_", " ")] = kind
		}
	}
	return kinds
}()

func wordSet(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// plainNouns are the one word for the nouns that have several.
var plainNouns = map[string]string{
	"search results": "results", "navigation bar": "navigation", "nav bar": "navigation", "navigation menu": "navigation",
	"menu bar": "menu", "tool tip": "tooltip", "side menu": "sidebar", "side panel": "sidebar", "browser title": "tab title", "browser tab title": "tab title", "window title": "tab title",
}

var (
	// clauseWords make a run of words a clause, and so no name.
	clauseWords = strings.Fields(`is are was were should must will not isn't aren't when if until unless while but then
		which whether without except only either or because so after before once shows displays contains has have appears does`)
	// vagueWords begin a description that leaves the choice to the reader.
	vagueWords = strings.Fields(`a an any some each every all both no another other different random valid invalid correct incorrect wrong
		desired appropriate required mandatory existing registered unregistered relevant respective specific multiple several one two three exactly
		your his her their its my this that these those same various available necessary proper details
		anywhere somewhere elsewhere outside`)
	// looks describe a control that its name or place already identifies.
	looks = strings.Fields("displayed large big small little green red blue grey gray orange yellow black white square round")
	// commands are verbs that the grammar has no rule for, but that steps and captions start with.
	commands = wordSet(`add create delete remove edit update rename copy duplicate move save submit apply send resend search find view show hide
		approve reject decline assign invite share download export import print reset restore archive enable disable activate deactivate
		block unblock lock unlock follow unfollow subscribe unsubscribe buy pay book start stop play pause resume run execute call use repeat retry
		try test make do get see expect assert validate register sort toggle increase decrease manage publish merge reply undo redo`)
	// fieldWords are what fields are called, and so are no values.
	fieldWords = strings.Fields(`username password email e-mail name text value values data details credentials number address
		code date keyword term query message comment description title id phone characters spaces amount quantity information
		url input something anything nothing string digits letters otp age zip postcode city country subject user keywords chars numbers symbols
		firstname lastname telephone`)
	// namedThings are what apps call by a name of its own, as in "the staff folder".
	namedThings = strings.Fields("folder file account project group device task board document team category tag repository ticket issue order invoice customer contact article post book course lead deal employee event report playlist album channel")
	// namedTexts are what testers call a text, as in `the hint "Too short"`.
	namedTexts = strings.Fields("hint phrase reply name title subject attachment comment greeting question tip email address number")
	// entryWords are things that are listed under a person's name, as in "the request from Ann".
	entryWords    = strings.Fields("request review order invoice booking ticket comment application claim payment mail reply post")
	functionWords = strings.Fields("the a an for in on of with by as to than from at per via into under above below and")
	keyNames      = map[string]string{
		"enter": "Enter", "return": "Enter", "tab": "Tab", "esc": "Escape", "escape": "Escape", "space": "Space", "spacebar": "Space",
		"space bar": "Space", "backspace": "Backspace", "page down": "PageDown", "page up": "PageUp", "down arrow": "ArrowDown",
		"up arrow": "ArrowUp", "left arrow": "ArrowLeft", "right arrow": "ArrowRight", "arrow down": "ArrowDown", "arrow up": "ArrowUp",
		"arrow left": "ArrowLeft", "arrow right": "ArrowRight", "arrowdown": "ArrowDown", "arrowup": "ArrowUp", "f2": "F2",
		"tab out": "Tab", "tab away": "Tab",
	}
	// captionKeys are keys whose names are also common on buttons.
	captionKeys = map[string]string{
		"delete": "Delete", "del": "Delete", "home": "Home", "end": "End", "down": "ArrowDown", "up": "ArrowUp", "left": "ArrowLeft", "right": "ArrowRight",
	}
	modifierKeys = map[string]string{"ctrl": "Control", "control": "Control", "shift": "Shift", "alt": "Alt", "cmd": "Meta", "command": "Meta", "meta": "Meta"}
	numberWords  = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve")
	ordinalWords = strings.Fields("last - first second third fourth fifth sixth seventh eighth ninth tenth")
)

// number reads "3" or "three".
func number(t token) (string, bool) {
	for i, word := range numberWords {
		if t.is(word) {
			return strconv.Itoa(i), true
		}
	}
	return t.raw, isNumber(t.word) || t.kind == plain && t.hasPlaceholder()
}

// ordinal reads "second" or "2nd" as 2, and "last" as -1.
func ordinal(t token) int {
	for i, word := range ordinalWords {
		if t.isLower(word) {
			return i - 1
		}
	}
	for _, ending := range []string{"st", "nd", "rd", "th"} {
		if digits, found := strings.CutSuffix(t.word, ending); found && isNumber(digits) {
			n, _ := strconv.Atoi(digits)
			return n
		}
	}
	return 0
}
