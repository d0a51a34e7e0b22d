import { badge, card, count, el, laneLink, listed } from './dom.js';
import { sidesOf } from './pair.js';
import { nextSteps } from './steps.js';
import { failureEntry, lastTestCard } from './tests.js';

const standingTones = { ready: 'ready', broken: 'error', conflict: 'error', refused: 'error', working: 'active', waits: 'warning' };

export function landingView(picture) {
  const { landing, tests } = picture;
  return {
    nodes: el('div.split.halves',
      el('div.stack', landingOrder(picture), lastTestCard(picture),
        tests.failures.length > 0 && card('Failed the test', 'each smallest set of lanes', tests.failures.map((failure) => failureEntry(picture, failure)))),
      landing.left.length > 0 && card('Not in the order', count(landing.left.length, 'lane'), landing.left.map(leftEntry))),
    state: { order: landing.order, left: landing.left.map((left) => left.lane), failures: tests.failures.length },
  };
}

export function landingOrder(picture, ...rest) {
  const { order, tested, steps, left } = picture.landing;
  const ifNamed = left.filter((lane) => lane.standing === 'ready').length;
  const pairsOf = (kind) => picture.pairs.filter((pair) => pair.kind === kind);
  const clashes = pairsOf('clash').map((pair) => sidesOf(picture, pair));
  // A landing takes as many lanes as it can, so the one that came first may be the one that is left.
  const overtaken = pairsOf('conflict').filter(({ first }) => first && !order.includes(first));
  const entry = (name, n) => {
    const earlier = order.slice(0, n).filter((other) => clashes.some((both) => both.includes(name) && both.includes(other)));
    const passed = overtaken.filter((pair) => sidesOf(picture, pair).includes(name)).map(({ first }) => first);
    return el('li', { key: `order ${name}` }, laneLink(name),
      !tested && earlier.length > 0 && el('small', `may clash with ${listed(earlier)}`),
      passed.length > 0 && el('small', `leaves a conflict to ${listed(passed)}, which came first`));
  };
  return card('Can land', order.length > 0 && (tested ? 'proved: merges, and passed the test' : 'merges in this order; not tested'),
    order.length > 0
      ? [el('ol.order', { key: 'order', tabindex: 0, 'aria-label': 'Merge order' }, order.map(entry)), el('div.entry', nextSteps(steps))]
      : el('p.entry.quiet', `No lane is ready to land on ${picture.base}.`),
    ifNamed > 0 && el('p.foot', `${count(ifNamed, 'branch that nobody is known to work on is', 'branches that nobody is known to work on are')} ready too, if named.`),
    rest);
}

function leftEntry({ lane, standing, needs, steps }) {
  return el('div.entry', { key: `left ${lane}` },
    el('p.line', laneLink(lane), badge(standingTones[standing] ?? 'none', standing)), needs && el('small', `Needs ${needs}`), nextSteps(steps));
}
