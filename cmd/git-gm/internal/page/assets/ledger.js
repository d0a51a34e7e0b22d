import { disclosure, searchBox, searched, toggle } from './controls.js';
import { badge, count, cutNote, el, empty } from './dom.js';
import { chosen } from './route.js';

const eventTones = new Map([['claim', 'active'], ['finish', 'ready'], ['summary', 'ready'], ['checkpoint', 'unfinished'], ['waiver', 'error'], ['stop', 'unfinished'], ['memory', 'merged']]);
// The keys that tell an event's story, in the order to tell it. The rest show when it is opened.
const tellingKeys = ['item', 'name', 'phase', 'rule', 'path', 'text', 'message', 'why', 'cause', 'expect', 'command', 'program', 'no_change', 'outcome', 'next'];
const frameKeys = ['v', 'id', 'time', 'type', 'lane', 'lane_id'];

export function ledgerView({ ledger }) {
  if (ledger.error) return { nodes: empty('The ledger cannot be read', ledger.error), state: { error: ledger.error } };
  if (ledger.events.length === 0) {
    return { nodes: empty('Nothing is recorded in this clone', 'Claims, checkpoints and waivers show here. git gm sync fetches a ledger, if there is one.'), state: { shown: 0 } };
  }
  const type = chosen().get('type');
  const matches = searched();
  const shown = ledger.events.filter((event) => (!type || event.type === type) && matches(JSON.stringify(event)));
  const days = Map.groupBy(shown, (event) => new Date(event.time).toLocaleDateString('en', { dateStyle: 'full' }));
  return {
    nodes: el('section.card',
      el('header', el('h2', 'Ledger'), el('span.quiet', `${count(shown.length, 'event')}, the newest first`), searchBox('Filter by lane or text')),
      el('div.tools', [...Map.groupBy(ledger.events, (event) => String(event.type))].sort().map(([name, all]) => toggle('chip', 'type', name, name, el('b', all.length)))),
      [...days].map(([day, events]) => el('div.day', { key: `day ${day}` }, el('h3', day), events.map(eventRow))),
      shown.length === 0 && empty('No events', 'None matches the filter.'),
      cutNote(ledger.more, 'event', 'git gm log --limit 0 lists all.')),
    state: { shown: shown.length, cut: ledger.more },
  };
}

// An event may come from any writer, so no key's type is taken on trust.
function spelled(value) {
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

function storyOf(event) {
  const told = tellingKeys.filter((key) => event[key]).map((key) => (key === 'item' ? 'item ' : '') + spelled(event[key]));
  const rest = () => Object.keys(event).filter((key) => !frameKeys.includes(key)).map((key) => `${key} ${spelled(event[key])}`);
  return (told.length ? told : rest()).join(' · ');
}

function eventRow(event) {
  const tone = eventTones.get(event.type) ?? 'none';
  const summary = el('span.event',
    el('time.quiet', new Date(event.time).toLocaleTimeString('en', { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' })),
    el(`span.dot.${tone}`), el('span', badge(tone, spelled(event.type))), el('span.name', spelled(event.lane || '–')), el('span.story', storyOf(event)));
  return disclosure(`event ${event.id}`, summary, () => el('pre.command', JSON.stringify(event, null, 2)));
}
