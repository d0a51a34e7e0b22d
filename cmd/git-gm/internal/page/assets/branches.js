import { disclosure, searchBox, searched, toggle } from './controls.js';
import { ago, badge, card, count, cutNote, el, empty, facts, lines, link, place } from './dom.js';
import { chosen } from './route.js';
import { command, nextSteps } from './steps.js';
import { failureFacts } from './tests.js';

const states = {
  ready: 'pushed, and nothing refuses it', blocked: 'pushed, but refused, broken or in conflict', unfinished: 'not committed, pushed or finished',
  stale: 'idle too long', merged: 'in the base', empty: 'no changes',
};

export function branchesView(picture) {
  const groups = groupsOf(picture);
  const group = groups.find(({ name }) => name === chosen().get('state'));
  const only = chosen().get('lane');
  const matches = searched();
  const shown = picture.lanes.filter((lane) => (!group || group.has(lane)) && (!only || lane.name === only) && matches(lane.name, lane.agent, lane.needs, ...lane.files));
  const skipped = picture.skipped > 0 && `${count(picture.skipped, 'branch', 'branches')} with no sign of an agent left out: git gm audit --all takes them.`;
  const list = el('section.card',
    el('header', el('h2', 'Branches'), shown.length < picture.lanes.length && el('span.quiet', `${shown.length} of ${picture.lanes.length}`), searchBox('Filter by name, agent or file')),
    el('div.tools', { role: 'group', 'aria-label': 'Filter by state' }, groups.map((one) => groupChip(picture, one)), only && toggle('chip', 'lane', only, `Only ${only}`)),
    shown.length > 0 && el('div.branch.heads', { 'aria-hidden': 'true' }, lines(['Branch', 'State', 'Agent', 'Last commit'], 'span')),
    shown.map((lane) => disclosure(`lane ${lane.name}`, branchRow(picture, lane), () => branchFacts(picture, lane), lane.name === only)),
    shown.length === 0 && empty('No branches', picture.lanes.length ? 'None matches the filter.' : `Nothing is at work beside ${picture.base}.`),
    skipped && el('p.foot', skipped),
    picture.fetch !== '' && el('div.entry', el('p.quiet', 'This clone does not fetch every branch. To audit the rest:'), command(picture.fetch)));
  return {
    nodes: el('div.split', list, el('aside.stack', strandedWork(picture), exceptions(picture), cleanUp(picture))),
    state: { shown: shown.map((lane) => lane.name) },
    arrival: chosen().get('at'),
  };
}

// groupsOf gives the filters: those of the first screen, and then the audit's states.
function groupsOf({ problems, landing }) {
  const among = (names) => (lane) => names.includes(lane.name);
  return [
    { name: 'problem', label: 'in a problem', has: among(problems.flatMap((problem) => problem.lanes)) },
    { name: 'landing', label: 'can land', has: among(landing.order) },
    { name: 'working', label: 'at work', has: among(landing.left.filter((left) => left.standing === 'working').map((left) => left.lane)) },
    ...Object.entries(states).map(([name, meaning]) => ({ name, label: badge(name), meaning, has: (lane) => lane.state === name })),
  ];
}

function groupChip(picture, { name, label, meaning = false, has }) {
  const n = picture.lanes.filter(has).length;
  return (n > 0 || chosen().get('state') === name) && toggle('chip', 'state', name, { title: meaning }, label, el('b', n));
}

function positionOf(picture, lane) {
  const known = [picture.landing.order.includes(lane.name) && 'can land', lane.broken && 'broken', lane.finished && 'finished', lane.behind > 0 && `behind by ${lane.behind}`];
  return known.filter(Boolean).join(', ');
}

function branchRow(picture, lane) {
  const position = positionOf(picture, lane);
  const problems = picture.problems.filter((problem) => problem.lanes.includes(lane.name));
  return el('span.branch',
    el('span.who', el('span.name', lane.name), position && el('small.position', position), lane.needs && el('small', `Needs ${lane.needs}`),
      problems.map(({ title, path }) => el('small.alarm', title, path && ` in ${path}`))),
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
      ['Collisions', meets && link({ view: 'collisions', lane: lane.name }, `${count(meets, 'pair')} in the matrix`)],
      ['Waivers', picture.recorded ? lane.waivers.map((w) => el('div', el('code', `${w.rule} ${w.path}`), `: ${w.why}`)) : 'not recorded in this clone'],
      ['Stops let go', lane.let_go.map((stop) => el('div', ago(stop.time), ` ${stop.rules.join(', ')} `, el('code', stop.snapshot)))],
    ]),
    picture.tests.failures.filter((failure) => failure.lanes.includes(lane.name))
      .map((failure) => el('div.finding', el('strong', `Failed the test: ${failure.lanes.join(' with ')}`), failureFacts(failure, `lane ${lane.name}`))),
    lane.findings.map((finding) => el('div.finding',
      el('div', badge(finding.level), ' ', el('strong', finding.rule), ' ', el('code', place(finding.path, finding.line))),
      el('div', finding.message), nextSteps(finding.steps))),
    cutNote(lane.more_findings, 'finding', 'git gm audit --verbose lists all.'),
  ];
}

function strandedWork({ stranded }) {
  return stranded.length > 0 && card('Stranded work', 'that no branch holds', { id: 'stranded', key: 'stranded' },
    stranded.map((work) => el('div.entry', { key: `stranded ${work.kind} ${work.where}` }, el('div', work.what), el('code.quiet', work.where), nextSteps(work.steps))));
}

function exceptions({ lanes }) {
  const entry = (lane, what, detail) => el('div.entry', el('div', el('span.name', lane.name), ' ', what), el('div.quiet', detail));
  const entries = lanes.flatMap((lane) => [
    ...lane.let_go.map((stop) => entry(lane, ['was let go ', ago(stop.time)], stop.rules.join(', '))),
    ...lane.waivers.map((waiver) => entry(lane, ['waived ', el('code', `${waiver.rule} ${waiver.path}`)], waiver.why)),
  ]);
  return entries.length > 0 && card('Let through', 'waivers and stops', { key: 'let through' }, el('div.twins', { key: 'exceptions', tabindex: 0 }, entries));
}

function cleanUp({ clean_up: commands, drop }) {
  return commands.length > 0 && card('Clean-up', 'nothing was deleted', { id: 'clean-up', key: 'clean-up card' },
    drop && el('div.entry', command(drop)),
    el('div.entry', drop && el('div.quiet', 'Or with plain git, which also takes empty and remote branches:'), command(commands.join('\n'), 'clean-up')));
}
