import { disclosure, searchBox, searched, toggle } from './controls.js';
import { ago, badge, card, count, cutNote, el, empty, facts, lines, place, testLog } from './dom.js';
import { chosen, href } from './route.js';

const states = {
  ready: 'nothing refuses it', blocked: 'refused, broken or in conflict', unfinished: 'left half done',
  stale: 'idle too long', merged: 'in the base', empty: 'no changes',
};

export function branchesView(picture) {
  const state = chosen().get('state');
  const matches = searched();
  const shown = picture.lanes.filter((lane) => (!state || lane.state === state) && matches(lane.name, lane.agent, lane.needs, ...lane.files));
  const skipped = picture.skipped > 0 && `${count(picture.skipped, 'branch', 'branches')} with no sign of an agent left out: git gm audit --all takes them.`;
  const list = el('section.card',
    el('header', el('h2', 'Branches'), shown.length < picture.lanes.length && el('span.quiet', `${shown.length} of ${picture.lanes.length}`), searchBox('Filter by name, agent or file')),
    shown.length > 0 && el('div.branch.heads', { 'aria-hidden': 'true' }, lines(['Branch', 'State', 'Agent', 'Last commit'], 'span')),
    shown.map((lane) => disclosure(`lane ${lane.name}`, branchRow(lane, picture.base), () => branchFacts(picture, lane))),
    shown.length === 0 && empty('No branches', picture.lanes.length ? 'None matches the filter.' : `Nothing is at work beside ${picture.base}.`),
    skipped && el('p.foot', skipped),
    picture.fetch !== '' && el('p.foot', 'This clone does not fetch every branch. To audit the rest: ', el('code', picture.fetch)));
  return {
    nodes: [stateTiles(picture), el('div.split', list, el('aside.stack', mergeOrder(picture), strandedWork(picture), exceptions(picture), cleanUp(picture)))],
    state: { shown: shown.map((lane) => lane.name), mergeOrder: picture.merge_order },
  };
}

function stateTiles(picture) {
  return el('div.tiles', { role: 'group', 'aria-label': 'Filter by state' }, Object.entries(states).map(([state, meaning]) => {
    const n = picture.lanes.filter((lane) => lane.state === state).length;
    return toggle(`tile.${n ? state : 'none'}`, 'state', state, el('strong', n), ' ', el('span', state), el('small', meaning));
  }));
}

function positionOf(lane, base) {
  const known = [lane.broken && 'broken', lane.conflicts_with_base && `conflicts with ${base}`, lane.finished && 'finished', lane.behind > 0 && `behind by ${lane.behind}`];
  return known.filter(Boolean).join(', ');
}

function branchRow(lane, base) {
  const position = positionOf(lane, base);
  const needs = lane.needs && `Needs ${lane.needs}`;
  return el('span.branch',
    el('span.who', el('span.name', lane.name), position && el('small.position', position), needs && el('small', needs)),
    el('span', lane.state ? badge(lane.state) : badge('none', 'not audited')),
    el('span.quiet', lane.agent || '–'),
    el('span.quiet', ago(lane.updated)));
}

function branchFacts(picture, lane) {
  const at = picture.lanes.indexOf(lane);
  const meets = picture.pairs.filter((pair) => pair.lanes.includes(at)).length;
  return [
    facts([
      ['Evidence', lines(lane.evidence)],
      ['Head', lane.head && [el('code', lane.head.slice(0, 8)), `, ${count(lane.commits, 'commit')}`]],
      ['Worktree', lane.worktree && el('code', lane.worktree)],
      [count(lane.file_count, 'file'), lane.file_count && [lines(lane.files, 'code.path'), lane.file_count > lane.files.length && `and ${lane.file_count - lane.files.length} more`]],
      ['Collisions', meets && el('a', { key: `meets ${lane.name}`, href: href({ view: 'collisions', lane: lane.name }) }, `${count(meets, 'pair')} in the matrix`)],
      ['Waivers', picture.recorded ? lane.waivers.map((w) => el('div', el('code', `${w.rule} ${w.path}`), `: ${w.why}`)) : 'not recorded in this clone'],
      ['Stops let go', lane.let_go.map((stop) => el('div', ago(stop.time), ` ${stop.rules.join(', ')} `, el('code', stop.snapshot)))],
    ]),
    lane.findings.map((finding) => el('div.finding',
      el('div', badge(finding.level), ' ', el('strong', finding.rule), ' ', el('code', place(finding.path, finding.line))),
      el('div', finding.message), testLog(finding.log), finding.next && el('div.quiet', `Next: ${finding.next}`))),
    cutNote(lane.more_findings, 'finding', 'git gm audit --verbose lists all.'),
  ];
}

function mergeOrder({ merge_order: order, merge_order_tested: tested, land, base }) {
  return card('Merge order', order.length > 0 && (tested ? 'proved: merges, and passed the test' : 'merges; not tested'), order.length
    ? el('ol.order', { key: 'order', tabindex: 0, 'aria-label': 'Merge order' }, lines(order, 'li.name'))
    : el('p.foot', `No branch can merge into ${base} as it is.`),
  land && el('div.entry', el('pre.command', { key: 'land', tabindex: 0 }, land)));
}

function strandedWork({ stranded }) {
  return stranded.length > 0 && card('Stranded work', 'that no branch holds',
    stranded.map((work) => el('div.entry', el('div', work.what), el('code.quiet', work.where), el('pre.command', work.next))));
}

function exceptions({ lanes }) {
  const entry = (lane, what, detail) => el('div.entry', el('div', el('span.name', lane.name), ' ', what), el('div.quiet', detail));
  const entries = lanes.flatMap((lane) => [
    ...lane.let_go.map((stop) => entry(lane, ['was let go ', ago(stop.time)], stop.rules.join(', '))),
    ...lane.waivers.map((waiver) => entry(lane, ['waived ', el('code', `${waiver.rule} ${waiver.path}`)], waiver.why)),
  ]);
  return entries.length > 0 && card('Let through', 'waivers and stops', el('div.twins', { key: 'exceptions', tabindex: 0 }, entries));
}

function cleanUp({ clean_up: commands, drop }) {
  return commands.length > 0 && card('Clean-up', 'nothing was deleted',
    drop && el('div.entry', el('pre.command', drop)),
    el('div.entry', drop && el('div.quiet', 'Or with plain git, which also takes empty and remote branches:'), el('pre.command', { key: 'clean-up', tabindex: 0 }, commands.join('\n'))));
}
