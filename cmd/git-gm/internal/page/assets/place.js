// Keeps the reader's place while the page is redrawn, where patching it is not enough.
import { nodesBeingRead } from './patch.js';

function keyed() {
  return new Map([...document.querySelectorAll('[data-key]')].map((node) => [node.dataset.key, node]));
}

export function keepingPlace(redraw) {
  const before = [...keyed()];
  const scrolled = before.filter(([, node]) => node.scrollTop || node.scrollLeft).map(([key, node]) => [key, node, node.scrollLeft, node.scrollTop]);
  const anchors = anchorsOf(before);
  const focused = document.activeElement;

  redraw();

  const after = keyed();
  for (const [key, node, x, y] of scrolled) {
    if (node.scrollLeft !== x || node.scrollTop !== y) after.get(key)?.scrollTo(x, y);
  }
  if (focused !== document.activeElement) after.get(focused.dataset.key)?.focus({ preventScroll: true });
  const [key, was] = anchors.find(([key]) => after.has(key)) ?? [];
  const shift = key ? after.get(key).getBoundingClientRect().top - was : 0;
  if (shift) scrollBy(0, shift);
}

// anchorsOf lists what is in sight, to hold it still when rows come or go above it.
// What is being read comes first, then a diff, then whatever starts on the screen.
function anchorsOf(nodes) {
  if (scrollY === 0) return [];
  const read = nodesBeingRead().map((node) => (node.closest ? node : node.parentElement).closest('[data-key]'));
  const rank = ({ node, box }) => [read.includes(node), node.id === 'diffs', box.top > 0, true].indexOf(true);
  return nodes.filter(([, node]) => !node.closest('.top, .side'))
    .map(([key, node]) => ({ key, node, box: node.getBoundingClientRect() }))
    .filter(({ box }) => box.bottom > 0 && box.top < innerHeight)
    .sort((a, b) => rank(a) - rank(b))
    .map(({ key, box }) => [key, box.top]);
}
