import { badge, card, count, cutNote, el, empty, link } from './dom.js';
import { differs, hold, news } from './held.js';
import { pane } from './listing.js';
import { nextSteps } from './steps.js';

const wordBreaks = /([\p{L}\p{N}_]+)/u;

export function duplicatesView(picture) {
  const sameWork = picture.same_work;
  const fresh = picture.duplicates.map((one) => ({ ...one, sides: one.sides.map((side) => ({ ...side, listing: picture.listings[side.listing] })) }));
  const duplicates = hold(fresh.length > 0 ? fresh : undefined) ?? fresh;
  const change = fresh.length > 0 ? 'These have changed since you opened them.' : 'Resolved: no lane repeats a function now. This is how it was.';
  const nothing = duplicates.length + sameWork.length === 0;
  return {
    nodes: [
      nothing && empty('Nothing was built twice', 'No lane repeats a function, a file or a commit of another.'),
      sameWork.length > 0 && card('The same work twice', count(sameWork.length, 'pair'), el('div.twins', { key: 'twins' }, sameWork.map(sameWorkRow))),
      duplicates.map(duplicateCard),
      cutNote(picture.more_duplicates, 'duplicate', 'git gm audit --verbose lists all.'),
      news(differs(duplicates, fresh) && change, 'Show them as they are now'),
    ],
    state: { duplicates: duplicates.length, sameWork: sameWork.length },
  };
}

function sameWorkRow({ branches: [a, b], evidence }) {
  return el('div.entry', { key: `twin ${a} ${b}` }, link({ view: 'collisions', lane: a, a, b }, { class: 'name' }, `${a} × ${b}`), el('div.quiet', evidence));
}

function duplicateCard({ rule, level, message, steps, sides }) {
  const key = JSON.stringify(sides.map((side) => [side.lane, side.path, side.line]));
  const words = sides.map(({ listing }) => new Set(listing.rows.flatMap((row) => row.text.split(wordBreaks))));
  // Marking the words that the other side lacks shows a renamed copy at a glance.
  const against = (others) => (text) => text.split(wordBreaks).map((part, i) => (i % 2 && !others.has(part) ? el('mark', part) : part));
  return el('section.card', { key },
    el('header', badge(level), el('h2', rule), el('span', message)),
    el('div.entry', nextSteps(steps), el('div.panes', sides.map((side, i) => pane({ ...side, key: `${key} ${i}`, spell: against(words[1 - i]) })))));
}
