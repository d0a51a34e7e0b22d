// Changes the document in place to match newly made nodes. What stays the same is never taken
// out, so the browser itself keeps its scroll, its focus and the text that is selected in it.
import { listen } from './dom.js';

export function patch(parent, wanted) {
  const spare = Map.groupBy(parent.childNodes, identityOf);
  const matches = wanted.map((fresh) => [isWhole(fresh) ? undefined : spare.get(identityOf(fresh))?.shift(), fresh]);
  for (const node of [...spare.values()].flat()) node.remove();
  const read = nodesBeingRead();
  let next = parent.firstChild;
  for (const [old, fresh] of matches) {
    // To move a node is to take it out, so the others move around one that is being read.
    const staysPut = old && (old === next || read.some((node) => old.contains(node)) && isAfter(old, next));
    if (staysPut) next = old.nextSibling;
    else parent.insertBefore(old ?? fresh, next);
    if (old) update(old, fresh);
  }
}

// nodesBeingRead gives where the selection and the focus are.
export function nodesBeingRead() {
  const selection = getSelection();
  return [selection.type === 'Range' && selection.anchorNode, document.activeElement].filter(Boolean);
}

function isAfter(node, other) {
  return other?.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING;
}

function identityOf(node) {
  return `${node.nodeName} ${node.dataset?.key ?? node.classList?.[0]}`;
}

// A node whose handlers hold on to its parts is replaced whole.
function isWhole(node) {
  return node.dataset?.whole !== undefined;
}

function update(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
  if (old.tagName === 'INPUT' && old !== document.activeElement) old.value = fresh.value;
  listen(old, fresh.handlers);
  patch(old, [...fresh.childNodes]);
}
