package git

// Facts are answers worth keeping between requests. Each is keyed by commit
// ids, and a commit never changes, so no fact can go stale.
type Facts struct {
	MergeBases map[string]string `json:"merge_bases"`
	Entries    map[string]Entry  `json:"entries"`
}

type memo struct {
	known, used Facts
	learned     bool
}

// Remember hands the Repo the facts of an earlier request.
func (r *Repo) Remember(facts Facts) { r.memo.known = facts }

// Learned returns the facts that this request used, and whether any is new.
func (r *Repo) Learned() (Facts, bool) { return r.memo.used, r.memo.learned }

func recall[T any](known map[string]T, used *map[string]T, key string) (T, bool) {
	value, ok := (*used)[key]
	if !ok {
		if value, ok = known[key]; ok {
			keep(used, key, value)
		}
	}
	return value, ok
}

func keep[T any](used *map[string]T, key string, value T) {
	if *used == nil {
		*used = map[string]T{}
	}
	(*used)[key] = value
}
