import { toggle } from './controls.js';
import { badge, card, count, cutNote, el, empty, facts, lines, narrow, place, svg } from './dom.js';
import { chosen } from './route.js';
import { nextSteps } from './steps.js';
import { drawWires } from './wires.js';

export function planView({ plan }) {
  if (plan.choices.length > 0) return { nodes: planChoices(plan), state: { error: plan.error } };
  if (plan.error) return { nodes: card('The plan cannot be read', '', el('div.entry', el('pre.command', plan.error))), state: { error: plan.error } };
  if (plan.total === 0) return { nodes: empty('No plan', 'git gm plan add starts one. A .prd file or a .planning folder is read as it is.'), state: { waves: [] } };
  const items = new Map(plan.items.map((item) => [item.id, item]));
  const bands = bandsOf(plan, items);
  const shown = new Set(bands.flatMap(([, members]) => members.map((item) => item.id)));
  const edges = edgesOf(plan).filter(({ from, to }) => shown.has(from) && shown.has(to));
  const selected = items.get(chosen().get('item'));
  const tied = new Set(edges.filter(({ from, to }) => [from, to].includes(selected?.id)).flatMap(({ from, to }) => [from, to]));
  // In a narrow window the facts follow their item, so that they cover nothing.
  const entry = (item) => [itemNode(plan, item, tied.has(item.id)), narrow.matches && item === selected && itemFacts(plan, item)];
  const graph = el('div.graph', svg('svg.wires', { 'aria-hidden': 'true' }),
    underTheirNeeds(bands, edges).map(([name, members]) => el('div.wave', { key: `band ${name}` }, el('h3', name), el('div.items', members.map(entry)))));
  const board = el('section.card',
    el('header', el('h2', 'Plan'), el('code', plan.name || sourcesOf(plan)), plan.tool && el('span.quiet', `(${plan.tool})`),
      el('progress', { max: plan.total, value: plan.done, 'aria-label': 'Items done' }), el('span.quiet', `${plan.done} of ${plan.total} done`)),
    el('div.tools', (shown.size < plan.items.length || chosen().has('done')) && toggle('chip', 'done', '1', 'Show all that is done'),
      el('span.quiet', 'Choose an item to see what it is tied to.', !narrow.matches && ' A solid line is a dependency. A dashed one keeps apart two that would collide.')),
    plan.faults > 0 && el('p.cut', `${count(plan.faults, 'fault')} in the plan: git gm plan check shows why.`),
    graph, cutNote(plan.more, 'item', 'git gm plan list shows all.'));
  return {
    nodes: el('div.split', board, !narrow.matches && el('aside.side.sticky', itemFacts(plan, selected))),
    state: { waves: plan.waves, edges: edges.length, selected: selected?.id },
    measure: (root) => narrow.matches || drawWires(root.querySelector('.graph'), edges, selected?.id),
  };
}

function sourcesOf({ sources }) {
  return sources.length > 2 ? `${sources[0]} and ${sources.length - 1} more` : sources.join(', ');
}

function planChoices({ choices, more_choices: more }) {
  return card(`There are ${choices.length + more} plans, and none is marked as current`, '',
    el('p.entry', 'Set ', el('code', 'plan'), ' in ', el('code', '.gm.yml'), ' to one of them, or show one with its command.'),
    cutNote(more, 'plan', 'These are the last by name.'),
    choices.map(({ file, tool, steps }) => el('div.entry', { key: `plan ${file}` }, el('p', el('span.name', file), ' ', el('span.quiet', `(${tool})`)), nextSteps(steps))));
}

// bandsOf makes the rows of the graph. Of what is done it keeps only what open work builds on, unless asked.
function bandsOf(plan, items) {
  const scheduled = new Set(plan.waves.flat());
  const [done, open] = [true, false].map((is) => plan.items.filter((item) => (item.status === 'completed') === is));
  const needed = new Set(open.flatMap((item) => item.blockedBy));
  const unscheduled = (started) => open.filter((item) => !scheduled.has(item.id) && (item.status === 'in_progress') === started);
  return [
    ['Done', done.filter((item) => open.length === 0 || chosen().has('done') || needed.has(item.id) || item.unlanded)],
    ['At work', unscheduled(true)],
    ...plan.waves.map((wave, n) => [`Wave ${n + 1}`, wave.map((id) => items.get(id)).filter(Boolean)]),
    ['Cannot start', unscheduled(false)],
  ].filter(([, members]) => members.length > 0);
}

// underTheirNeeds moves each item of a band near those that it comes after, so that fewer lines cross.
function underTheirNeeds(bands, edges) {
  const incoming = Map.groupBy(edges, (edge) => edge.to);
  const columns = new Map();
  return bands.map(([name, members]) => {
    const pull = (item, own) => {
      const above = (incoming.get(item.id) ?? []).map((edge) => columns.get(edge.from)).filter((column) => column >= 0);
      return above.length > 0 ? above.reduce((sum, column) => sum + column) / above.length : own;
    };
    const sorted = members.map((item, own) => [pull(item, own), item]).sort(([a], [b]) => a - b).map(([, item]) => item);
    sorted.forEach((item, column) => columns.set(item.id, column));
    return [name, sorted];
  });
}

function edgesOf(plan) {
  return [
    ...plan.items.flatMap((item) => item.blockedBy.map((from) => ({ from, to: item.id, kind: 'waits' }))),
    ...plan.deferred.filter(({ cause }) => cause !== 'waits').map(({ after, item }) => ({ from: after, to: item, kind: 'deferred' })),
  ];
}

const STANDINGS = {
  held: ['none', 'held'],
  in_progress: ['active', 'in progress'],
  finished: ['unfinished', 'not merged'],
  landed: ['merged', 'done'],
  done: ['merged', 'done'],
  lost: ['unfinished', 'open again'],
};

function standingOf(plan, item) {
  return STANDINGS[item.state] ?? (plan.ready.includes(item.id) ? ['ready', 'can start'] : ['none', 'waiting']);
}

function itemNode(plan, item, isTied) {
  const [tone, word] = standingOf(plan, item);
  return toggle(`item.${isTied ? 'tied' : ''}`, 'item', item.id, el('span.line', el('strong.name', item.id), badge(tone, word)), el('span.subject', item.subject),
    item.lane && el('small.name', item.lane), item.reason && el('small.subject', item.reason));
}

function itemFacts(plan, item) {
  if (!item) return card('Item', '', el('p.foot', 'Choose an item to see its files, and why it waits.'));
  return card(item.id, standingOf(plan, item)[1], el('div.entry', el('p', item.subject), facts([
    ['Lane', item.lane],
    ['Why', lines([...new Set([item.reason, item.why])].filter(Boolean))],
    ['Depends on', item.blockedBy.join(', ')],
    ['Comes after', lines(plan.deferred.filter((d) => d.item === item.id).map((d) => `${d.after}: ${d.reason}`))],
    ['Unblocks', plan.items.filter((other) => other.blockedBy.includes(item.id)).map((other) => other.id).join(', ')],
    ['Files', lines(item.files, 'code.path')],
    ['Reads', lines(item.reads, 'code.path')],
    ['Resources', item.resources.join(', ')],
    ['Accepted if', lines(item.acceptance)],
    ['Verify', item.verify && el('code', item.verify)],
    ['Written in', el('code', place(item.source, item.line))],
  ]), nextSteps(item.steps)));
}
