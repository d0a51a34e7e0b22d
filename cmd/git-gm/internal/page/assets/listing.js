import { el, place } from './dom.js';

const rowClasses = { '+': 'added', '-': 'removed' };

// pane shows one lane's diff or function. Spell turns a line's text into what is shown.
export function pane({ key, lane, path, line, listing, marked, spell = (text) => text }) {
  const numbers = (listing.added || listing.removed) && el('span.stat', el('span.plus', `+${listing.added ?? 0}`), ' ', el('span.minus', `−${listing.removed ?? 0}`));
  const target = marked && line > 0 && listing.rows.find((row) => row.line === line);
  return el('div.pane',
    el('header', el('strong.name', lane), el('code.quiet', place(path, line)), numbers),
    listing.note && el('p.foot', listing.note),
    listing.rows.length > 0 && el('div.code', { key, tabindex: 0, role: 'group', 'aria-label': `${path} in ${lane}` },
      listing.rows.map((row) => codeRow(row, row === target, spell))));
}

function codeRow({ op, line, text }, isTarget, spell) {
  if (op === 'gap' || op === 'cut') return el(`div.${op}`, text);
  return el(`div.row.${rowClasses[op] ?? ''}.${isTarget ? 'target' : ''}`, el('span.number', op !== '-' && line), el('span.sign', op), el('span.text', spell(text)));
}

// scrollToTargets brings into sight the line that a finding names.
export function scrollToTargets(root) {
  for (const row of root.querySelectorAll('.row.target')) {
    row.parentElement.scrollTop = row.offsetTop - row.parentElement.clientHeight / 3;
  }
}
