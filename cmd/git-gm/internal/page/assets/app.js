import { branchesView } from './branches.js';
import { collisionsView } from './collisions.js';
import { register } from './debug.js';
import { age, el, plain } from './dom.js';
import { duplicatesView } from './duplicates.js';
import { ledgerView } from './ledger.js';
import { scrollToTargets } from './listing.js';
import { follow } from './live.js';
import { keepingPlace } from './place.js';
import { planView } from './plan.js';
import { chosen, href } from './route.js';
import { mountTheme } from './theme.js';

// A view's draw returns its nodes, its state for window.__debug, and perhaps an unmount.
const views = [
  { name: 'branches', title: 'Branches', draw: branchesView, size: (p) => p.lanes.length },
  { name: 'collisions', title: 'Collisions', draw: collisionsView, size: (p) => p.pairs.length },
  { name: 'plan', title: 'Plan', draw: planView, size: (p) => p.plan.total },
  { name: 'duplicates', title: 'Duplicates', draw: duplicatesView, size: (p) => p.duplicates.length + p.more_duplicates || p.same_work.length },
  { name: 'ledger', title: 'Ledger', draw: ledgerView, size: (p) => p.ledger.events.length + p.ledger.more },
];

export function start() {
  let picture = JSON.parse(document.getElementById('data').textContent);
  let mounted;
  const redraw = () => {
    if (!picture) return;
    const view = views.find(({ name }) => name === chosen().get('view')) ?? views[0];
    const arriving = view !== mounted?.view;
    keepingPlace(() => {
      mounted?.unmount();
      drawFrame(picture, view);
      mounted = mountView(picture, view);
    });
    if (arriving) scrollTo(0, 0);
  };
  register('page', () => ({ view: mounted?.view.name, picture }));
  mountTheme(document.getElementById('theme'));
  addEventListener('hashchange', redraw);
  addEventListener('keydown', shortcut);
  setInterval(refreshAges, 60000);
  redraw();
  if (document.documentElement.dataset.live === 'true') {
    follow((fresh) => {
      picture = fresh;
      redraw();
    });
  }
}

function mountView(picture, view) {
  const { nodes, state, unmount } = view.draw(picture);
  const root = document.getElementById('view');
  root.replaceChildren(el('div.stack', nodes));
  scrollToTargets(root);
  const unregister = register(view.name, () => state);
  return { view, unmount: () => [unregister, unmount].forEach((undo) => undo?.()) };
}

function drawFrame(picture, current) {
  document.title = plain(`${current.title} · ${picture.project} · git gm`);
  document.getElementById('project').textContent = plain(picture.project);
  document.getElementById('base').replaceChildren('against ', el('code', picture.base));
  document.getElementById('tabs').replaceChildren(...views.map((view, i) => el('a',
    { href: href({ view: view.name }), key: `tab ${view.name}`, 'aria-current': view === current && 'page', 'aria-keyshortcuts': i + 1 },
    view.title, ' ', el('b', view.size(picture).toLocaleString('en')))));
}

function shortcut(event) {
  if (event.target.tagName === 'INPUT' || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^[1-5]$/.test(event.key)) location.hash = href({ view: views[event.key - 1].name });
  if (event.key === '/' && document.querySelector('.search')) {
    document.querySelector('.search').focus();
    event.preventDefault();
  }
}

function refreshAges() {
  for (const time of document.querySelectorAll('time.age')) time.textContent = age(time.dateTime);
}
