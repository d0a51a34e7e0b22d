package gitops

import "sync"

const (
	// maxPrefetchedFile and maxPrefetched bound the memory that Prefetch takes. Other blobs are read one by one.
	maxPrefetchedFile = 256 << 10
	maxPrefetched     = 128 << 20
)

// Prefetch reads both sides of many changes in one go, for a caller that is about to ask for each. To ask git
// for a small blob costs many times more than to read it. What fails here is reported when it is asked for.
func (o *Objects) Prefetch(changes []Change) {
	if len(changes) <= fewBlobs {
		return
	}
	o.prefetching.Lock()
	defer o.prefetching.Unlock()
	var ids []OID
	for _, change := range changes {
		for _, blob := range [...]Blob{change.Old, change.New} {
			if blob.IsFile() && !o.isAtHand(blob.ID) {
				ids = append(ids, blob.ID)
			}
		}
	}
	const batch = 2000
	for ; len(ids) > fewBlobs && o.prefetchedBytes < maxPrefetched; ids = ids[min(batch, len(ids)):] {
		_ = o.EachBlob(ids[:min(batch, len(ids))], maxPrefetchedFile, func(i int, content []byte) {
			if content != nil && o.prefetchedBytes < maxPrefetched {
				o.prefetchedBytes += len(content)
				o.prefetched.Store(ids[i], content)
			}
		})
	}
}

// isAtHand reports whether a blob can be read without git.
func (o *Objects) isAtHand(id OID) bool {
	for _, source := range [...]*sync.Map{&o.prefetched, &o.held, &o.later, &o.unread} {
		if _, has := source.Load(id); has {
			return true
		}
	}
	return false
}
