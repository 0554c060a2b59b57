package git

// Cache holds the answers that are worth saving between requests. Each is keyed by
// commit ids, and a commit never changes, so none can go stale. A repository that uses git replace has no cache.
type Cache struct {
	// MergeBases is keyed by the commits, with spaces between them.
	MergeBases map[string]string `json:"merge_bases"`
	// Entries is keyed by "commit:path".
	Entries map[string]Entry `json:"entries"`
}

// UseCache gives the Repo the answers that an earlier request saved.
func (r *Repo) UseCache(saved Cache) {
	if r.isRewritten {
		return
	}
	r.mergeBaseCache.saved = saved.MergeBases
	r.entryCache.saved = saved.Entries
}

// CacheToSave returns the answers that this request used, and whether any of them is new.
// Saving only these keeps the cache small.
func (r *Repo) CacheToSave() (used Cache, hasNew bool) {
	if r.isRewritten {
		return Cache{}, false
	}
	used = Cache{MergeBases: r.mergeBaseCache.used, Entries: r.entryCache.used}
	return used, r.mergeBaseCache.hasNew || r.entryCache.hasNew
}

// answerCache holds the answers of one kind. The zero value is empty and ready to use.
type answerCache[T any] struct {
	// saved comes from an earlier request.
	saved map[string]T
	// used is what this request has read or added.
	used   map[string]T
	hasNew bool
}

func (c *answerCache[T]) get(key string) (T, bool) {
	if value, ok := c.used[key]; ok {
		return value, true
	}
	value, ok := c.saved[key]
	if ok {
		c.markUsed(key, value)
	}
	return value, ok
}

func (c *answerCache[T]) add(key string, value T) {
	c.markUsed(key, value)
	c.hasNew = true
}

func (c *answerCache[T]) markUsed(key string, value T) {
	if c.used == nil {
		c.used = map[string]T{}
	}
	c.used[key] = value
}
