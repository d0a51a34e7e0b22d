// The lines between the items of the plan.
import { svg } from './dom.js';

// Past this many, lines are drawn only for the chosen item.
const maxPlainEdges = 200;
// Items that are further apart than this have a row between them.
const rowGap = 100;

// drawWires draws the lines of the chosen item. With none chosen it draws all, but only if none would cross another or pass a row.
export function drawWires(graph, edges, selected) {
  const nodes = new Map([...graph.querySelectorAll('.item')].map((node) => [node.dataset.key, node]));
  const ends = ({ from, to, kind }) => {
    const [start, end] = [from, to].map((id) => nodes.get(`item ${id}`));
    const [x1, x2] = [start, end].map((node) => node.offsetLeft + node.offsetWidth / 2);
    return { kind, end, x1, x2, y1: start.offsetTop + start.offsetHeight, y2: end.offsetTop };
  };
  const own = edges.filter(({ from, to }) => !selected || from === selected || to === selected);
  const lines = own.length <= maxPlainEdges ? own.map(ends) : [];
  const drawn = selected || isPlain(lines) ? lines.filter(({ y1, y2 }) => y2 > y1) : [];
  graph.querySelector('.wires').replaceChildren(...drawn.map((line) => wire(line, selected)));
}

function isPlain(lines) {
  const cross = (a, b) => a.y2 === b.y2 && (a.x1 - b.x1) * (a.x2 - b.x2) < 0;
  return lines.every((line) => line.y2 > line.y1 && line.y2 - line.y1 <= rowGap && !lines.some((other) => cross(line, other)));
}

function wire({ kind, end, x1, y1, x2, y2 }, selected) {
  // A line that passes a row runs between the items, so that it seems to end at none of them.
  const gutter = end.offsetLeft + (x1 > x2 ? end.offsetWidth + 10 : -10);
  const bend = (xa, ya, xb, yb) => `C${xa} ${(ya + yb) / 2} ${xb} ${(ya + yb) / 2} ${xb} ${yb}`;
  const across = (ya, xb, yb) => `V${(ya + yb) / 2}H${xb}V${yb}`;
  const route = y2 - y1 > rowGap ? across(y1, gutter, y1 + 20) + `V${y2 - 24}` + across(y2 - 24, x2, y2 - 2) : bend(x1, y1, x2, y2 - 6);
  return svg(`g.${kind}.${selected ? 'lit' : ''}`, svg('path.wire', { d: `M${x1} ${y1}${route}` }), svg('path.arrow', { d: `M${x2} ${y2}l-4-7h8z` }));
}
