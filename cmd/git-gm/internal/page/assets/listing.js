import { el, place } from './dom.js';

const rowClasses = { '+': 'added', '-': 'removed' };
const scrolledPanes = new WeakSet();

// pane shows one lane's diff or function. Marks are the lines that findings name, and markName is what to call each.
// Spell turns a line's text into what is shown.
export function pane({ key, lane, path, line, listing, marks = [], markName, spell = (text) => text }) {
  const numbers = (listing.added || listing.removed) && el('span.stat', el('span.plus', `+${listing.added ?? 0}`), ' ', el('span.minus', `−${listing.removed ?? 0}`));
  const [from, to] = listing.renamed ?? [];
  // A conflict may start on a line that only the other side changed.
  const targets = marks.map((mark) => mark > 0 && listing.rows.find((row) => row.line >= mark));
  const labels = (row) => targets.map((target, n) => target === row && markName && el('div.marker', { 'data-mark': n }, `${markName} ${n + 1} of ${marks.length}, line ${marks[n]}`));
  return el('div.pane',
    el('header', el('strong.name', lane), el('code.quiet', place(to ?? path, marks.length === 1 ? marks[0] : line)), numbers),
    to && el('p.foot.renamed', 'Renamed from ', el('code', from), ' to ', el('code', to)),
    listing.note && el('p.foot', listing.note),
    markName && marks.length > 1 && el('div.jumps', 'Go to', marks.map((mark, n) => el('button', { type: 'button', disabled: !targets[n], onclick: (event) => jump(event, n) }, `line ${mark}`))),
    listing.rows.length > 0 && el('div.code', { key, tabindex: 0, role: 'group', 'aria-label': `${path} in ${lane}` },
      listing.rows.map((row) => [labels(row), codeRow(row, targets.includes(row), spell)])));
}

function codeRow({ op, line, text }, isTarget, spell) {
  if (op === 'gap' || op === 'cut') return el(`div.${op}`, text);
  return el(`div.row.${rowClasses[op] ?? ''}.${isTarget ? 'target' : ''}`, el('span.number', op !== '-' && line), el('span.sign', op), el('span.text', spell(text)));
}

function scrollToRow(row) {
  row.parentElement.scrollTop = row.offsetTop - row.parentElement.clientHeight / 3;
}

// jump brings one conflict into sight on both sides.
function jump(event, n) {
  event.currentTarget.closest('.panes').querySelectorAll(`[data-mark="${n}"]`).forEach(scrollToRow);
}

// scrollToTargets brings into sight the first line that a finding names, in each pane that is new.
export function scrollToTargets(root) {
  for (const row of root.querySelectorAll('.row.target')) {
    if (!scrolledPanes.has(row.parentElement)) scrollToRow(row);
    scrolledPanes.add(row.parentElement);
  }
}
