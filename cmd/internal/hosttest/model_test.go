package hosttest

import (
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/gatehouse/gatehouse/cmd/internal/testbed"
)

// reply is a tool call, or text that ends the agent's work.
type reply struct {
	text, tool string
	input      testbed.JSON
	// status refuses the request, and hangs never answers it.
	status int
	hangs  bool
}

// turn is one line of a script. It is given what the model has just been shown.
type turn func(shown string) reply

func say(text string) turn {
	return func(string) reply { return reply{text: text} }
}

func call(tool string, input testbed.JSON) turn {
	return func(string) reply { return reply{tool: tool, input: input} }
}

// request is what a host put before the model.
type request struct {
	// system is the system prompt, and shown is everything since the model's last turn.
	system, shown string
	key           string
	// tools holds the description of each tool that can be called without a search.
	tools map[string]string
}

// dialect is a vendor's model API.
type dialect struct {
	// route is an [http.ServeMux] pattern.
	route string
	read  func(body gjson.Result) request
	write func(w http.ResponseWriter, turnNumber int, r reply)
}

// model plays a script on loopback.
type model struct {
	url    string
	api    dialect
	script []turn

	mu       sync.Mutex
	requests []request
}

func startModel(tb testing.TB, api dialect, script []turn) *model {
	m := &model{api: api, script: script}
	routes := http.NewServeMux()
	routes.HandleFunc(api.route, m.answer)
	server := httptest.NewServer(routes)
	tb.Cleanup(server.Close)
	m.url = server.URL
	return m
}

func (m *model) answer(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	asked := m.api.read(gjson.ParseBytes(body))

	asked.key = cmp.Or(r.Header.Get("X-Api-Key"), strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "))

	m.mu.Lock()
	number := len(m.requests)
	m.requests = append(m.requests, asked)
	m.mu.Unlock()
	if number >= len(m.script) {
		// A client error makes the host give up, so a gate that loops fails its test instead of hanging it.
		http.Error(w, "the script has ended", http.StatusBadRequest)
		return
	}
	switch next := m.script[number](asked.shown); {
	case next.hangs:
		<-r.Context().Done()
	case next.status != 0:
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("X-Should-Retry", "false")
		w.WriteHeader(next.status)
		_, _ = io.WriteString(w, `{"type": "error", "error": {"type": "api_error", "message": "refused by the script"}}`)
	default:
		m.api.write(w, number, next)
	}
}

func (m *model) received() []request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}

// encode returns the JSON for a value that a test wrote out, so failing is a mistake in the test.
func encode(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}
