// What try and land have found.
import { ago, badge, card, count, el, facts, link, listed } from './dom.js';
import { swatch } from './matrix.js';
import { nextSteps } from './steps.js';

function driftOf({ changed, landed = [], gone = [], base_moved: baseMoved }) {
  const said = (names, one, many) => names.length > 0 && `${listed(names)} ${names.length === 1 ? one : many}`;
  return [said(changed, 'has changed', 'have changed'), said(landed, 'has landed', 'have landed'), said(gone, 'is gone', 'are gone'), baseMoved && 'the base has moved']
    .filter(Boolean).join('; ');
}

function outcomeOf(last) {
  if (last.base_fails) return badge('error', 'the base failed');
  if (last.failed.length > 0) return badge('error', 'failed');
  return last.unmerged.length > 0 ? badge('warning', `passed without ${count(last.unmerged.length, 'lane')}`) : badge('ready', 'passed');
}

function nameOf(last) {
  return last.is_try ? 'Last try' : 'Last landing';
}

export function lastTestLine({ tests: { last } }) {
  if (!last) return el('p.foot', 'No test has run in this clone yet.');
  return el('p.foot', link({ view: 'landing' }, nameOf(last)), ' ', ago(last.time), ': ', outcomeOf(last), ' ', driftOf(last) && badge('stale', 'out of date'));
}

export function lastTestCard({ tests: { last }, landing }) {
  if (!last) return card('Last try', '', el('p.foot', 'No test has run in this clone yet. git gm try merges the lanes and runs it. The page runs nothing.'));
  const drift = driftOf(last);
  const tried = [...last.passed, ...last.failed];
  return card(nameOf(last), [ago(last.time), ' ', outcomeOf(last), ' ', drift ? badge('stale', 'out of date') : badge('active', 'current')],
    el('div.entry', { key: 'last test' },
      drift && el('p', `Since then: ${drift}.`),
      facts([
        ['Test', testName(last)],
        ['Passed', last.passed.join(', ') || !last.base_fails && tried.length === 0 && 'the base alone'],
        ['Failed', last.base_fails ? 'the base alone, so no lane is blamed' : last.failed.join(', ')],
        ['Did not merge', last.unmerged.join(', ')],
        ['Not in it', !last.base_fails && landing.order.filter((name) => !tried.includes(name) && !last.unmerged.includes(name)).join(', ')],
      ]),
      testLog(last, 'last'), nextSteps(last.steps)));
}

function testName({ command }) {
  return command ? el('code', command) : 'one given with --test, which a saved page leaves out';
}

function testLog({ log = [], log_file: file }, key) {
  return [log.some(Boolean) && el('pre.command.log', { key: `log ${key}`, tabindex: 0 }, log.join('\n')), file && el('small', 'The whole log: ', el('code', file))];
}

export function failureEntry(picture, failure) {
  const lanes = failure.lanes.length > 1 ? `${listed(failure.lanes)} failed together` : `${failure.lanes[0]} failed on ${picture.base}`;
  return el('div.entry.problem', { key: `failure ${failure.lanes.join(' ')}` }, el('h3', swatch('broken'), el('span', lanes)), failureFacts(failure, 'entry'));
}

export function failureFacts(failure, where) {
  const drift = driftOf({ ...failure, landed: [] });
  const turn = failure.first ? `${failure.first} came first. ` : failure.lanes.length > 1 && 'Neither came first. ';
  return el('div.case',
    el('p', failure.lanes.length > 2 && `It takes all of ${failure.lanes.join(', ')} to fail. `, turn, failure.landed.length > 0 && `It failed with ${listed(failure.landed)}, which the base now holds. `, 'The test: ', testName(failure)),
    drift && el('p', badge('stale', 'out of date'), ` Since then: ${drift}.`),
    testLog(failure, `${where} ${failure.lanes.join(' ')}`), nextSteps(failure.steps));
}
