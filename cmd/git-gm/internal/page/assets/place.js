// Keeps the reader's place while the page is redrawn: what is open, focused and scrolled to.

function keyed() {
  return new Map([...document.querySelectorAll('[data-key]')].map((node) => [node.dataset.key, node]));
}

export function keepingPlace(redraw) {
  const before = [...keyed()];
  const open = before.filter(([, node]) => node.open).map(([key]) => key);
  const scrolled = before.filter(([, node]) => node.scrollHeight > node.clientHeight || node.scrollWidth > node.clientWidth)
    .map(([key, node]) => [key, node.scrollLeft, node.scrollTop]);
  const anchors = anchorsOf(before);
  const { dataset, selectionStart, selectionEnd } = document.activeElement ?? {};
  const top = scrollY;

  redraw();

  let after = keyed();
  for (const details of open.map((key) => after.get(key)).filter(Boolean)) {
    details.open = true;
    details.dispatchEvent(new Event('toggle'));
  }
  after = keyed();
  for (const [key, x, y] of scrolled) after.get(key)?.scrollTo(x, y);
  const focused = after.get(dataset?.key);
  focused?.focus({ preventScroll: true });
  focused?.setSelectionRange?.(selectionStart, selectionEnd);
  const [key, was] = anchors.find(([key]) => after.has(key)) ?? [];
  scrollTo(scrollX, key ? scrollY + after.get(key).getBoundingClientRect().top - was : top);
}

// anchorsOf lists what is in sight, to hold it still when rows come or go above it.
function anchorsOf(nodes) {
  if (scrollY === 0) return [];
  return nodes.filter(([, node]) => !node.closest('.top, .side'))
    .map(([key, node]) => [key, node.getBoundingClientRect().top])
    .filter(([, top]) => top > 0 && top < innerHeight);
}
