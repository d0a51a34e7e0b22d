// One pair of lanes, opened to its diffs.
import { badge, count, cutNote, el, listed } from './dom.js';
import { differs, news } from './held.js';
import { pane } from './listing.js';
import { kinds, swatch } from './matrix.js';
import { nextSteps } from './steps.js';
import { failureFacts } from './tests.js';

// Kinds that leave nothing for anybody to settle.
const calmKinds = ['waived', 'resolvable', 'file'];

const verdicts = {
  conflict: 'would not merge',
  base: 'would not merge',
  resolvable: 'has additions of both at one place, which git gm update and land keep',
  file: 'is changed by both, and merges',
};

export function sidesOf(picture, { lanes: [one, other] }) {
  return [picture.lanes[one].name, one === other ? picture.base : picture.lanes[other].name];
}

export function turnOf({ lanes: [one, other], first }) {
  if (one === other) return 'The base goes before every lane.';
  return first ? `${first} came first.` : 'Neither came first: neither has a claim or a commit here, and the first to commit goes on.';
}

// pairInFull holds all that is shown of a pair, and nothing that points into the picture.
// The lane that is named stays on the left, since the picture's order changes with the lanes' states.
export function pairInFull(picture, pair, left) {
  const sides = sidesOf(picture, pair);
  const turned = (both) => (sides[0] === left ? both : both.toReversed());
  const files = pair.files.map((file) => ({
    ...file,
    paths: turned(file.paths),
    places: file.places.map(turned),
    listings: turned(file.listings).map((at) => picture.listings[at]),
    failure: picture.tests.failures[file.failure],
  }));
  return { sides: turned(sides), kind: pair.kind, turn: turnOf(pair), files, more: pair.more };
}

// pairDiffs shows a pair as it was opened, and says how it stands now. Either may be missing.
export function pairDiffs(picture, names, shown, fresh) {
  const title = (shown?.sides ?? names).join(' × ');
  const onkeydown = (event) => event.key === 'Escape' && document.querySelector('.matrix')?.focus();
  const isOutdated = shown && differs(shown, fresh);
  const [a, b] = names;
  return el(`section.card.${isOutdated ? 'outdated' : ''}`, { id: 'diffs', key: `diffs ${title}`, tabindex: -1, 'aria-label': `Diffs of ${title}`, onkeydown },
    el('header', el('h2', title), shown && [badge(shown.kind, kinds[shown.kind].label), shown.kind !== 'broken' && el('span', shown.turn)]),
    shown ? shown.files.map((file, n) => fileEntry(shown.sides, file, n)) : el('p.entry', `These do not collide now${whyApart(picture, names)}.`),
    cutNote(shown?.more, 'file', 'git gm audit --verbose lists all.'),
    fresh ? news(isOutdated && changeOf(shown, fresh), 'Show it as it is now', { a, b })
      : news(isOutdated && `Resolved: these no longer collide${whyApart(picture, names)}. This is how it was.`, 'Close', { a: '', b: '' }));
}

function changeOf(shown, fresh) {
  if (shown.kind === fresh.kind) return 'This has changed since you opened it.';
  const isResolved = calmKinds.includes(fresh.kind) && fresh.kind !== 'waived' && !calmKinds.includes(shown.kind);
  return `${isResolved ? 'Resolved' : 'Changed'}: this pair is now marked “${kinds[fresh.kind].label}”. This is how it was.`;
}

function whyApart(picture, names) {
  const closed = [...new Set(names)].filter((name) => !picture.lanes.some((lane) => lane.name === name && lane.state !== 'merged'));
  return closed.length > 0 ? `, since ${listed(closed)} ${closed.length === 1 ? 'has landed or is' : 'have landed or are'} gone` : '';
}

function fileEntry(sides, file, n) {
  if (file.failure) return el('div.entry', failureFacts(file.failure, 'pair'));
  const isConflict = ['conflict', 'base', 'resolvable'].includes(file.kind) || file.kind === 'waived' && !file.message;
  const { waiver, places } = file;
  return el('div.entry',
    el('p.about', swatch(file.kind), el('span', el('code', file.paths[0]), ' ', file.kind === 'waived' ? 'is waived' : verdicts[file.kind],
      isConflict && places.length > 1 && `: ${count(places.length, 'conflict')}`)),
    file.message && el('p.said', file.message),
    waiver && el('p.said', `Waived in ${waiver.lane}: ${waiver.why}`, file.kind !== 'waived' && ' (That does not let the later lane go on.)'),
    nextSteps(file.steps),
    el('div.panes', sides.map((lane, side) => pane({
      key: `diff ${sides.join(' ')} ${n} ${side}`, lane, path: file.paths[side], listing: file.listings[side],
      marks: places.map((lines) => lines[side]), markName: isConflict && 'conflict',
    }))));
}
