import { searchBox, searched, toggle } from './controls.js';
import { card, count, cutNote, el, empty } from './dom.js';
import { hold } from './held.js';
import { kinds, matrix, swatch } from './matrix.js';
import { pairDiffs, pairInFull } from './pair.js';
import { choose, chosen } from './route.js';

const maxListedPairs = 200;
// Past this many lanes, those that meet no other are folded away.
const fewLanes = 16;
const matrixCursor = [];

export function collisionsView(picture) {
  const open = picture.lanes.filter((lane) => lane.state !== 'merged' && lane.state !== 'empty');
  const all = picture.pairs.map((pair) => ({ ...pair, source: pair, lanes: pair.lanes.map((i) => picture.lanes[i]) }));
  const pairs = filteredPairs(all);
  const meetings = meetingsOf(pairs);
  const folds = open.length > fewLanes || pairs.length < all.length;
  const lanes = ordered(meetings, pairs).concat(folds && !chosen().get('clear') ? [] : open.filter((lane) => !meetings.has(lane)));
  const everyMeeting = meetingsOf(all);
  const pairAt = (one, other) => everyMeeting.get(one)?.get(other);
  const { names, selected, diffs } = openedPair(picture, pairAt, pairs[0]);
  const describe = (one, other) => describeCell(picture, one, other, pairAt(one, other));
  if (matrixCursor.length === 0 && selected) matrixCursor.push(...selected.lanes.map((lane) => lane.name));

  const grid = el('section.card',
    el('header', el('h2', 'Lane by lane'), el('span.quiet', lanes.length < open.length ? `${lanes.length} of ${open.length} open lanes` : count(open.length, 'open lane')), searchBox('Filter by lane or file')),
    matrixTools(all, folds && meetings.size < open.length, lanes.length),
    lanes.length ? matrix({ lanes, pairAt, describe, cursor: matrixCursor, open: openPair, whole: lanes.length > fewLanes && chosen().has('whole') })
      : empty('No collisions', all.length ? 'None matches the filter.' : open.length ? 'No two lanes meet.' : 'No lane has work that the base lacks.'));
  return {
    nodes: [el('div.split.even', grid, pairList(picture, pairs, selected)), diffs],
    state: { lanes: lanes.map((lane) => lane.name), pairs: pairs.length, selected: names },
    arrival: chosen().has('a') && 'diffs',
  };
}

// openedPair is the pair in the address, or else the gravest. It stays open as it was, whatever becomes of it.
function openedPair(picture, pairAt, gravest) {
  const asked = chosen().has('a') ? [chosen().get('a'), chosen().get('b') ?? ''] : gravest?.lanes.map((lane) => lane.name);
  const find = (both) => pairAt(...both.map((name) => picture.lanes.find((lane) => lane.name === name)));
  const opened = hold(asked && { names: asked });
  if (!opened) return {};
  const selected = find(opened.names);
  const fresh = selected && pairInFull(picture, selected.source, opened.names[0]);
  opened.shown ??= fresh;
  return { names: opened.names, selected, diffs: pairDiffs(picture, opened.names, opened.shown, fresh) };
}

function filteredPairs(pairs) {
  const [kind, only] = [chosen().get('kind'), chosen().get('lane')];
  const matches = searched();
  return pairs.filter((pair) => {
    const names = pair.lanes.map((lane) => lane.name);
    return (!kind || pair.kind === kind) && (!only || names.includes(only)) && matches(...names, ...pair.files.flatMap((file) => file.paths));
  });
}

function meetingsOf(pairs) {
  const meetings = new Map();
  for (const pair of pairs) {
    for (const [one, other] of [pair.lanes, pair.lanes.toReversed()]) {
      meetings.set(one, (meetings.get(one) ?? new Map()).set(other, pair));
    }
  }
  return meetings;
}

// ordered puts lanes that meet side by side, so that each knot shows as a block on the diagonal.
// Within a knot, those that do more than share a file come first, and together.
function ordered(meetings, pairs) {
  const grave = knotsOf(meetingsOf(pairs.filter((pair) => pair.kind !== 'file' && pair.lanes[0] !== pair.lanes[1]))).flat();
  const turn = (lane) => (grave.includes(lane) ? grave.indexOf(lane) : grave.length);
  return knotsOf(meetings).flatMap((knot) => knot.sort((x, y) => turn(x) - turn(y)));
}

function knotsOf(meetings) {
  const placed = new Set();
  const knots = [];
  for (const first of meetings.keys()) {
    if (placed.has(first)) continue;
    const knot = new Set([first]);
    for (const lane of knot) {
      placed.add(lane);
      for (const other of meetings.get(lane).keys()) knot.add(other);
    }
    knots.push([...knot]);
  }
  return knots.sort((x, y) => y.length - x.length);
}

function namesOf(picture, { lanes: [one, other] }) {
  return [one.name, one === other ? picture.base : other.name];
}

function pathsOf(pair) {
  const paths = [...new Set(pair.files.map((file) => file.paths[0]))];
  const more = paths.length - 1 + (pair.more ?? 0);
  return (paths[0] || 'the test') + (more ? ` and ${more} more` : '');
}

function describeCell(picture, one, other, pair) {
  const blank = one.state || other.state ? 'no collision found' : 'not compared';
  return `${namesOf(picture, { lanes: [one, other] }).join(' × ')}: ${pair ? `${kinds[pair.kind].label}, ${pathsOf(pair)}` : blank}`;
}

function openPair({ lanes: [one, other] }) {
  matrixCursor.splice(0, 2, ...(matrixCursor[0] === other.name ? [other.name, one.name] : [one.name, other.name]));
  choose({ a: one.name, b: other.name });
  const diffs = document.getElementById('diffs');
  diffs.focus({ preventScroll: true });
  if (diffs.getBoundingClientRect().top > innerHeight - 240) diffs.scrollIntoView();
}

function matrixTools(pairs, folds, lanes) {
  const only = chosen().get('lane');
  return el('div.tools',
    Object.entries(kinds).map(([kind, { label }]) => {
      const n = pairs.filter((pair) => pair.kind === kind).length;
      return (n > 0 || chosen().get('kind') === kind) && toggle('chip', 'kind', kind, swatch(kind), label, el('b', n.toLocaleString('en')));
    }),
    only && toggle('chip', 'lane', only, `Only ${only}`),
    folds && toggle('chip', 'clear', '1', 'All lanes'),
    lanes > fewLanes && toggle('chip', 'whole', '1', 'Zoom out'));
}

function pairList(picture, pairs, selected) {
  const entry = (pair) => el('button.pair', { type: 'button', key: `pair ${namesOf(picture, pair).join(' ')}`, 'aria-current': pair === selected, onclick: () => openPair(pair) },
    swatch(pair.kind), el('span', el('span.names', namesOf(picture, pair).map((name, i) => el('span.name', i > 0 && '× ', name))), el('small', pathsOf(pair))));
  return el('div.side', card(count(pairs.length, 'pair'), 'the gravest first', el('div.pairs', { key: 'pairs' },
    pairs.slice(0, maxListedPairs).map(entry),
    cutNote(pairs.length - maxListedPairs, 'pair', 'Use the matrix or the filter.'))));
}
