// The first screen: what needs a person now, and what can land.
import { disclosure } from './controls.js';
import { card, count, cutNote, el, laneLink, link, listed } from './dom.js';
import { hold } from './held.js';
import { landingOrder } from './landing.js';
import { swatch } from './matrix.js';
import { sidesOf, turnOf } from './pair.js';
import { nextSteps } from './steps.js';
import { failureFacts, lastTestLine } from './tests.js';

// A problem's further cases are folded away.
const openCases = 2;
const listedAtWork = 8;
const listedResolved = 5;

export function nowView(picture) {
  const { problems, landing } = picture;
  const total = problems.length + picture.more_problems;
  const atWork = landing.left.filter((lane) => lane.standing === 'working');
  const resolved = resolvedSince(hold(new Map()), problems);
  const list = el('section.card', { id: 'problems' },
    el('header', el('h2', 'Needs a person'), total > 1 && el('span.quiet', 'the gravest first')),
    problems.map((problem) => problemEntry(picture, problem)),
    total === 0 && el('div.empty', el('h2', 'Nothing needs a person'), el('p', `No ${picture.skipped > 0 ? 'agent’s lane' : 'lane'} has a conflict to settle, is refused, or has failed the test.`)),
    cutNote(picture.more_problems, 'problem', 'git gm audit --verbose lists all.'),
    resolved.map((problem) => el('p.foot.resolved', { key: `resolved ${problem.key}` }, `No longer: ${problem.title}`, problem.path && ` in ${problem.path}`)),
    picture.skipped > 0 && el('p.foot', `Not looked at: ${count(picture.skipped, 'branch', 'branches')} with no sign of an agent. git gm audit --all takes them.`),
    picture.fetch !== '' && el('p.foot', 'This clone does not fetch every branch. See ', link({ view: 'branches' }, 'Branches'), '.'));
  return {
    nodes: [
      el('div.tiles',
        countTile('error', total, total === 1 ? 'problem needs a person' : 'problems need a person', { view: 'now' }),
        countTile('ready', landing.order.length, landing.order.length === 1 ? 'lane can land' : 'lanes can land', { view: 'landing' }),
        countTile('active', atWork.length, atWork.length === 1 ? 'lane is at work' : 'lanes are at work', { view: 'branches', state: 'working' })),
      el('div.split', list, el('aside.stack', landingOrder(picture, lastTestLine(picture)), atWorkCard(atWork), leftovers(picture))),
    ],
    state: { problems: problems.map((problem) => problem.title), canLand: landing.order, atWork: atWork.map((lane) => lane.lane) },
  };
}

function countTile(tone, n, words, choices) {
  return link(choices, { class: `tile ${n ? tone : 'none'}` }, el('strong', n), ' ', el('span', words));
}

// resolvedSince adds the problems to those that were seen, and returns the last that have gone.
// One whose lanes are in another of its kind has only moved to another file.
function resolvedSince(seen, problems) {
  for (const problem of problems) seen.set(problem.key, problem);
  const goesOn = (old) => problems.some(({ key, kind, lanes }) => key === old.key || kind === old.kind && old.path && old.lanes.every((lane) => lanes.includes(lane)));
  return [...seen.values()].filter((old) => !goesOn(old)).slice(-listedResolved);
}

function problemEntry(picture, problem) {
  const cases = [
    ...problem.pairs.map((at) => () => pairCase(picture, picture.pairs[at], problem)),
    ...problem.details.map(({ text, steps }) => () => el('div.case', text && el('p.said', text), nextSteps(steps))),
  ];
  const rest = cases.slice(openCases);
  return el('div.entry.problem', { key: `problem ${problem.key}` },
    el('h3', swatch(problem.kind), el('span', problem.title, problem.path && [' in ', el('code', problem.path)]), problemLink(picture, problem)),
    problem.failure !== undefined && failureFacts(picture.tests.failures[problem.failure], 'now'),
    cases.slice(0, openCases).map((make) => make()),
    rest.length > 0 && disclosure(`cases ${problem.key}`, el('span.more', `${rest.length} more`), () => rest.map((make) => make())));
}

function problemLink(picture, { view, kind, lanes, path, pairs, pair_count: pairCount }) {
  if (pairCount > 1) return link({ view: 'collisions', kind, q: path }, `All ${count(pairCount, 'pair')}`);
  if (pairCount === 1) return pairLink(picture, picture.pairs[pairs[0]]);
  if (view === 'branches') return link({ view, lane: lanes[0] }, 'The lane');
  return view && link({ view }, view === 'plan' ? 'The plan' : 'Landing');
}

function pairLink(picture, pair) {
  const [a, b] = pair.lanes.map((at) => picture.lanes[at].name);
  return link({ view: 'collisions', a, b }, 'Both diffs');
}

function pairCase(picture, pair, problem) {
  const sides = sidesOf(picture, pair);
  const at = Math.max(0, pair.files.findIndex(({ kind, paths }) => kind === problem.kind && (!problem.path || paths.includes(problem.path))));
  const file = pair.files[at];
  // A file has no step of its own where that of the file before is the same.
  const steps = pair.files.slice(0, at + 1).findLast((one) => one.steps)?.steps;
  const others = new Set(pair.files.map(({ paths }) => paths[0]).filter(Boolean)).size - 1 + (pair.more ?? 0);
  const story = problem.kind === 'base'
    ? [el('span.name', sides[0]), ' conflicts in ', el('code', file.paths[0]), '.']
    : [problem.pair_count > 1 && [el('span.name', listed(sides)), ': '], turnOf(pair)];
  return el('div.case', { key: `case ${problem.key} ${sides.join(' ')}` },
    el('p', story, others > 0 && ` They meet in ${count(others, 'more file')}.`,
      problem.pair_count > 1 && [' ', pairLink(picture, pair)]),
    file.message && el('p.said', file.message),
    nextSteps(steps));
}

function atWorkCard(lanes) {
  return lanes.length > 0 && card('At work', '',
    lanes.slice(0, listedAtWork).map(({ lane, needs }) => el('div.brief', { key: `at work ${lane}` }, laneLink(lane), needs && el('small', `Needs ${needs}`))),
    lanes.length > listedAtWork && el('p.foot', link({ view: 'branches', state: 'working' }, `All ${lanes.length}`)));
}

function leftovers({ lanes, stranded, clean_up: cleanUp }) {
  const inState = (state) => lanes.filter((lane) => lane.state === state).length;
  const rows = [
    [inState('stale'), `${count(inState('stale'), 'branch has', 'branches have')} been idle too long`, { view: 'branches', state: 'stale' }],
    [stranded.length, `${count(stranded.length, 'place holds', 'places hold')} work that no branch has`, { view: 'branches', at: 'stranded' }],
    [cleanUp.length, 'Spent branches can be cleaned up', { view: 'branches', at: 'clean-up' }],
  ].filter(([n]) => n > 0);
  return rows.length > 0 && card('When there is time', '', rows.map(([, text, choices]) => el('div.brief', link(choices, text))));
}
