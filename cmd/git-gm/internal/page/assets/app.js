import { branchesView } from './branches.js';
import { collisionsView } from './collisions.js';
import { register } from './debug.js';
import { age, ago, el, narrow, plain } from './dom.js';
import { duplicatesView } from './duplicates.js';
import { release } from './held.js';
import { landingView } from './landing.js';
import { ledgerView } from './ledger.js';
import { scrollToTargets } from './listing.js';
import { follow } from './live.js';
import { nowView } from './now.js';
import { patch } from './patch.js';
import { keepingPlace } from './place.js';
import { planView } from './plan.js';
import { chosen, href } from './route.js';
import { mountTheme } from './theme.js';

// A view's key is its place here. Its draw returns its nodes, its state for window.__debug, and perhaps a
// measure, which draws what depends on the layout, and an arrival, the id of the element to start at.
const views = [
  { name: 'now', title: 'Now', draw: nowView, size: (p) => p.problems.length + p.more_problems },
  { name: 'branches', title: 'Branches', draw: branchesView, size: (p) => p.lanes.length },
  { name: 'collisions', title: 'Collisions', draw: collisionsView, size: (p) => p.pairs.length },
  { name: 'plan', title: 'Plan', draw: planView, size: (p) => p.plan.total },
  { name: 'duplicates', title: 'Duplicates', draw: duplicatesView, size: (p) => p.duplicates.length + p.more_duplicates || p.same_work.length },
  { name: 'ledger', title: 'Ledger', draw: ledgerView, size: (p) => p.ledger.events.length + p.ledger.more },
  { name: 'landing', title: 'Landing', draw: landingView, size: (p) => p.landing.order.length },
];

export function start() {
  const root = document.getElementById('view');
  let picture = JSON.parse(document.getElementById('data').textContent);
  let mounted;
  const redraw = () => {
    if (!picture) return;
    const view = views.find(({ name }) => name === chosen().get('view')) ?? views[0];
    const isArriving = view !== mounted?.view;
    keepingPlace(() => {
      mounted?.unregister();
      drawFrame(picture, view);
      mounted = mountView(root, picture, view);
    });
    if (isArriving) arrive(document.getElementById(mounted.arrival));
  };
  register('page', () => ({ view: mounted?.view.name, picture }));
  mountTheme(document.getElementById('theme'));
  addEventListener('hashchange', () => {
    release();
    redraw();
  });
  addEventListener('keydown', shortcut);
  addEventListener('resize', () => mounted?.measure?.(root));
  narrow.addEventListener('change', redraw);
  setInterval(refreshAges, 60000);
  redraw();
  if (document.documentElement.dataset.live === 'true') {
    follow((fresh) => {
      picture = fresh;
      redraw();
    });
  }
}

function mountView(root, picture, view) {
  const { nodes, state, measure, arrival } = view.draw(picture);
  patch(root, [el('div.stack', { key: `view ${view.name}` }, nodes)]);
  scrollToTargets(root);
  measure?.(root);
  return { view, measure, arrival, unregister: register(view.name, () => state) };
}

function arrive(target) {
  scrollTo(0, 0);
  if (target?.getBoundingClientRect().top > innerHeight / 2) target.scrollIntoView();
}

function drawFrame(picture, current) {
  document.title = plain(`${current.title} · ${picture.project} · git gm`);
  patch(document.getElementById('project'), [el('span', picture.project)]);
  patch(document.getElementById('base'), [el('span', 'against ', el('code', picture.base), picture.base_commit && [' at ', el('code', picture.base_commit)])]);
  if (picture.saved) {
    const date = new Date(picture.saved).toLocaleString('en', { dateStyle: 'medium', timeStyle: 'long', hourCycle: 'h23' });
    patch(document.getElementById('pulse'), [el('span.saved', `Saved ${date}, `, ago(picture.saved))]);
  }
  patch(document.getElementById('tabs'), views.map((view, i) => el('a',
    { href: href({ view: view.name }), key: `tab ${view.name}`, 'aria-current': view === current && 'page', 'aria-keyshortcuts': i },
    view.title, ' ', el('b', view.size(picture).toLocaleString('en')))));
}

function shortcut(event) {
  if (event.target.tagName === 'INPUT' || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^\d$/.test(event.key) && views[event.key]) location.hash = href({ view: views[event.key].name });
  if (event.key === '/' && document.querySelector('.search')) {
    document.querySelector('.search').focus();
    event.preventDefault();
  }
}

function refreshAges() {
  for (const time of document.querySelectorAll('time.age')) time.textContent = age(time.dateTime);
}
