import { toggle } from './controls.js';
import { badge, card, count, cutNote, el, empty, facts, lines, place, svg } from './dom.js';
import { chosen } from './route.js';

export function planView({ plan }) {
  if (plan.error) return { nodes: empty('The plan cannot be read', plan.error), state: { error: plan.error } };
  if (plan.total === 0) return { nodes: empty('No plan', 'git gm plan add starts one. A .prd file or a .planning folder is read as it is.'), state: { waves: [] } };
  const items = new Map(plan.items.map((item) => [item.id, item]));
  const bands = bandsOf(plan, items);
  const nodes = new Map(bands.flatMap(([, members]) => members).map((item) => [item.id, itemNode(plan, item)]));
  const edges = edgesOf(plan).filter(({ from, to }) => nodes.has(from) && nodes.has(to));
  const wires = svg('svg.wires', { 'aria-hidden': 'true' });
  const graph = el('div.graph', wires, bands.map(([name, members]) => el('div.wave', el('h3', name), el('div.items', members.map((item) => nodes.get(item.id))))));
  const selected = items.get(chosen().get('item'));
  const resized = new ResizeObserver(() => wires.replaceChildren(...edges.map((edge) => wire(edge, nodes, selected?.id))));
  resized.observe(graph);
  const hidden = plan.items.length - nodes.size;
  const board = el('section.card',
    el('header', el('h2', 'Plan'), el('span.quiet', `${plan.done} of ${plan.total} done`), el('progress', { max: plan.total, value: plan.done, 'aria-label': 'Items done' })),
    el('div.tools', hidden > 0 || chosen().has('done') ? toggle('chip', 'done', '1', 'Show all that is done') : null,
      el('span.quiet', 'A solid line is a dependency. A dashed one keeps apart two items that would collide.')),
    plan.faults > 0 && el('p.cut', `${count(plan.faults, 'fault')} in the plan: git gm plan check shows why.`),
    graph, cutNote(plan.more, 'item', 'git gm plan list shows all.'));
  return {
    nodes: el('div.split', board, el('aside.side.sticky', itemFacts(plan, selected))),
    state: { waves: plan.waves, edges: edges.length, selected: selected?.id },
    unmount: () => resized.disconnect(),
  };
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

function edgesOf(plan) {
  return [
    ...plan.items.flatMap((item) => item.blockedBy.map((from) => ({ from, to: item.id, kind: 'waits' }))),
    ...plan.deferred.map(({ after, item }) => ({ from: after, to: item, kind: 'deferred' })),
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

function itemNode(plan, item) {
  const [tone, word] = standingOf(plan, item);
  return toggle('item', 'item', item.id, el('span.line', el('strong.name', item.id), badge(tone, word)), el('span.subject', item.subject), item.lane && el('small.name', item.lane));
}

function wire({ from, to, kind }, nodes, selected) {
  const [start, end] = [nodes.get(from), nodes.get(to)];
  const [x1, x2] = [start, end].map((node) => node.offsetLeft + node.offsetWidth / 2);
  const [y1, y2] = [start.offsetTop + start.offsetHeight, end.offsetTop];
  // A line that passes a wave runs between the items, so that it seems to end at none of them.
  const gutter = end.offsetLeft + (x1 > x2 ? end.offsetWidth + 10 : -10);
  const bend = (xa, ya, xb, yb) => `C${xa} ${(ya + yb) / 2} ${xb} ${(ya + yb) / 2} ${xb} ${yb}`;
  const route = y2 - y1 > 100 ? `${bend(x1, y1, gutter, y1 + 44)}V${y2 - 44}${bend(gutter, y2 - 44, x2, y2 - 6)}` : bend(x1, y1, x2, y2 - 6);
  const emphasis = selected && (selected === from || selected === to ? 'lit' : 'dim');
  return svg(`g.${kind}.${emphasis ?? ''}`, svg('path.wire', { d: `M${x1} ${y1}${route}` }), svg('path.arrow', { d: `M${x2} ${y2}l-4-7h8z` }));
}

function itemFacts(plan, item) {
  if (!item) return card('Item', '', el('p.foot', 'Choose an item to see its files, and why it waits.'));
  return card(item.id, standingOf(plan, item)[1], el('div.entry', el('p', item.subject), facts([
    ['Lane', item.lane],
    ['Why', item.why],
    ['Waits for', item.waiting.join(', ')],
    ['Comes after', lines(plan.deferred.filter((d) => d.item === item.id).map((d) => `${d.after}: ${d.reason}`))],
    ['Unblocks', plan.items.filter((other) => other.blockedBy.includes(item.id)).map((other) => other.id).join(', ')],
    ['Files', lines(item.files, 'code.path')],
    ['Reads', lines(item.reads, 'code.path')],
    ['Resources', item.resources.join(', ')],
    ['Accepted if', lines(item.acceptance)],
    ['Verify', item.verify && el('code', item.verify)],
    ['Written in', el('code', place(item.source, item.line))],
  ])));
}
