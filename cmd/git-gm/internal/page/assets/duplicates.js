import { badge, card, count, cutNote, el, empty } from './dom.js';
import { pane } from './listing.js';
import { href } from './route.js';

const wordBreaks = /([\p{L}\p{N}_]+)/u;

export function duplicatesView(picture) {
  const { duplicates, same_work: sameWork } = picture;
  const nothing = duplicates.length + sameWork.length === 0;
  return {
    nodes: [
      nothing && empty('Nothing was built twice', 'No lane repeats a function, a file or a commit of another.'),
      sameWork.length > 0 && card('The same work twice', count(sameWork.length, 'pair'), el('div.twins', { key: 'twins' }, sameWork.map(sameWorkRow))),
      duplicates.map((duplicate) => duplicateCard(picture, duplicate)),
      cutNote(picture.more_duplicates, 'duplicate', 'git gm audit --verbose lists all.'),
    ],
    state: { duplicates: duplicates.length, sameWork: sameWork.length },
  };
}

function sameWorkRow({ branches: [a, b], evidence }) {
  return el('div.entry', el('a.name', { key: `twin ${a} ${b}`, href: href({ view: 'collisions', lane: a, a, b }) }, `${a} × ${b}`), el('div.quiet', evidence));
}

function duplicateCard(picture, { rule, level, message, next, sides }) {
  const key = JSON.stringify(sides.map((side) => [side.lane, side.path, side.line]));
  const listings = sides.map((side) => picture.listings[side.listing]);
  const words = listings.map((listing) => new Set(listing.rows.flatMap((row) => row.text.split(wordBreaks))));
  // Marking the words that the other side lacks shows a renamed copy at a glance.
  const against = (others) => (text) => text.split(wordBreaks).map((part, i) => (i % 2 && !others.has(part) ? el('mark', part) : part));
  return el('section.card', { key },
    el('header', badge(level), el('h2', rule), el('span', message)),
    el('div.entry', el('div.panes', sides.map((side, i) => pane({ ...side, key: `${key} ${i}`, listing: listings[i], spell: against(words[1 - i]) })))),
    next && el('p.foot', `Next: ${next}`));
}
