import { el, plain, svg } from './dom.js';

// Each kind has a sign as well as a colour. Signs are drawn in a cell of 10 by 10.
export const kinds = {
  broken: { label: 'failed the test', sign: 'm5 2.8v2.6m0 1.7v.1' },
  conflict: { label: 'would not merge', sign: 'm3.3 3.3l3.4 3.4m0-3.4l-3.4 3.4' },
  clash: { label: 'would clash', sign: 'm5 2.8v2.6m0 1.7v.1' },
  duplicate: { label: 'duplicate', sign: 'm3.2 4h3.6m-3.6 2h3.6' },
  base: { label: 'conflicts with the base', sign: 'm3.3 3.3l3.4 3.4m0-3.4l-3.4 3.4' },
  waived: { label: 'waived', sign: 'm3 5.2l1.4 1.4l2.6-3' },
  resolvable: { label: 'resolvable', sign: 'm5 3.2v3.6m-1.8-1.8h3.6' },
  file: { label: 'same file', sign: 'm5 5v.1' },
};

// Problems have these kinds too.
const signs = { ...kinds, refused: { label: 'refused', sign: 'm3.2 5h3.6' }, stuck: { label: 'stuck', sign: 'm4 3.3v3.4m2-3.4v3.4' } };

const square = 'm2 .6h6q1.4 0 1.4 1.4v6q0 1.4-1.4 1.4h-6q-1.4 0-1.4-1.4v-6q0-1.4 1.4-1.4z';
const arrows = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

function tile(kind) {
  return svg(`g.${kind}`, svg('path.fill', { d: `M0 0${square}` }), signs[kind] && svg('path.mark', { d: signs[kind].sign }));
}

export function swatch(kind) {
  return svg('svg.swatch', { viewBox: '0 0 10 10', role: 'img', 'aria-label': signs[kind].label }, tile(kind));
}

// matrix draws lanes against lanes. The cursor holds two names, and outlives a redraw.
export function matrix({ lanes, pairAt, describe, cursor, open, whole }) {
  const n = lanes.length;
  const size = whole ? Math.min(18, Math.min(innerHeight * 0.6, innerWidth - 64) / n) : Math.max(20, Math.min(40, Math.floor(Math.min(440, innerWidth / 2) / n)));
  const cross = svg('path.cross');
  const ring = svg('path.ring');
  const readout = el('span', { 'aria-live': 'polite' });
  const rows = lanes.map((lane, i) => el('div', { title: lane.name }, el('span.name', lane.name), el('span.index', i + 1)));
  const columns = lanes.map((lane, i) => el('div.index', { title: lane.name }, i + 1));
  let at = cursor.map((name) => lanes.findIndex((lane) => lane.name === name));

  const point = (row, column) => {
    rows[at[0]]?.classList.remove('current');
    columns[at[1]]?.classList.remove('current');
    at = [row, column].map((i) => Math.max(0, Math.min(n - 1, i)));
    [row, column] = at;
    cursor.splice(0, 2, lanes[row].name, lanes[column].name);
    rows[row].classList.add('current');
    columns[column].classList.add('current');
    cross.setAttribute('d', `M0 ${row * 10}h${n * 10}v10H0zM${column * 10} 0h10v${n * 10}h-10z`);
    ring.setAttribute('d', `M${column * 10} ${row * 10}${square}`);
    readout.textContent = plain(describe(lanes[row], lanes[column]));
  };
  const pairHere = () => pairAt(lanes[at[0]], lanes[at[1]]);
  const openHere = () => pairHere() && open(pairHere());
  const onmousemove = (event) => {
    const box = board.getBoundingClientRect();
    point(Math.floor((event.clientY - box.top) / size), Math.floor((event.clientX - box.left) / size));
    board.classList.toggle('openable', Boolean(pairHere()));
  };
  const onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const to = destination(event, at, n, (row, column) => pairAt(lanes[row], lanes[column]));
    if (to) {
      point(...to);
      keepInSight(frame, at, size);
    } else if (event.key === 'Enter' || event.key === ' ') openHere();
    else return;
    event.preventDefault();
  };

  const onclick = (event) => {
    onmousemove(event);
    openHere();
  };
  const board = svg('svg.board', { viewBox: `0 0 ${n * 10} ${n * 10}`, width: n * size, height: n * size, 'aria-hidden': 'true', onmousemove, onclick },
    layers(lanes, pairAt), cross, ring);
  const frame = el(`div.matrix.${whole ? 'whole' : ''}`, { key: 'matrix', 'data-whole': '', tabindex: 0, role: 'application', 'aria-label': 'Collision matrix', onkeydown },
    el('div.columns', el('div.corner'), columns), el('div.cells', el('div.rows', rows), board));
  frame.style.setProperty('--cell', `${size}px`);
  frame.style.setProperty('--longest', Math.max(...lanes.map((lane) => lane.name.length)));
  if (at.length && !at.includes(-1)) point(...at);
  else at = [0, 0];
  return [frame, el('p.readout', { 'data-whole': '' }, readout, el('span.quiet', 'Arrows move, N jumps to the next collision, Enter opens it. The diagonal is each lane against the base.'))];
}

// layers tiles each run of like cells with a pattern, which keeps 40,000 of them quick.
function layers(lanes, pairAt) {
  const outlines = new Map();
  lanes.forEach((one, row) => {
    const line = lanes.map((other) => pairAt(one, other)?.kind ?? blankKind(one, other));
    for (let from = 0, to = 1; from < line.length; to++) {
      if (line[to] === line[from]) continue;
      outlines.set(line[from], `${outlines.get(line[from]) ?? ''}M${from * 10} ${row * 10}H${to * 10}v10H${from * 10}z`);
      from = to;
    }
  });
  return [...outlines].map(([kind, d]) => [
    svg('pattern', { id: `tile-${kind}`, width: 10, height: 10, patternUnits: 'userSpaceOnUse' }, tile(kind)),
    svg('path', { d, fill: `url(#tile-${kind})` }),
  ]);
}

function blankKind(one, other) {
  if (!one.state && !other.state) return 'unknown';
  return one === other ? 'self' : 'blank';
}

function destination({ key, shiftKey }, [row, column], n, isFilled) {
  if (Object.hasOwn(arrows, key)) return [row + arrows[key][0], column + arrows[key][1]];
  if (key.toLowerCase() === 'n') {
    for (let i = 1; i <= n * n; i++) {
      const cell = (row * n + column + (shiftKey ? n * n - i : i)) % (n * n);
      if (isFilled(Math.floor(cell / n), cell % n)) return [Math.floor(cell / n), cell % n];
    }
  }
  return { Home: [row, 0], End: [row, n - 1], PageUp: [row - 10, column], PageDown: [row + 10, column] }[key];
}

// keepInSight allows for the labels, which stay put over the cells.
function keepInSight(frame, [row, column], size) {
  const corner = frame.querySelector('.corner');
  const within = (now, i, room) => Math.min(i * size, Math.max(now, (i + 1) * size - room));
  frame.scrollTo(within(frame.scrollLeft, column, frame.clientWidth - corner.offsetWidth), within(frame.scrollTop, row, frame.clientHeight - corner.offsetHeight));
}
