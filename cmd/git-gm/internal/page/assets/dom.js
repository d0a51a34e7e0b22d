// Builds elements. Whatever is not an element becomes text, so nothing from a repository is ever markup.
import { href } from './route.js';

// narrow matches where the style sheets stack the page's two columns.
export const narrow = matchMedia('(max-width: 900px)');

const unseen = /[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

// plain spells out control characters, and those that would turn the text around.
export function plain(text) {
  return String(text).replace(unseen, (char) => '\\u' + char.charCodeAt(0).toString(16).padStart(4, '0'));
}

// el makes "tag.class.class". A key names an element across redraws.
export function el(spec, ...parts) {
  const [tag, ...classes] = spec.split('.');
  return dress(document.createElement(tag), classes, parts);
}

export function svg(spec, ...parts) {
  const [tag, ...classes] = spec.split('.');
  return dress(document.createElementNS('http://www.w3.org/2000/svg', tag), classes, parts);
}

function dress(node, classes, parts) {
  node.classList.add(...classes.filter(Boolean));
  for (const part of parts.flat(Infinity)) {
    if (part instanceof Node) node.append(part);
    else if (part?.constructor === Object) setAttributes(node, part);
    else if (part || part === 0) node.append(plain(part));
  }
  return node;
}

function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith('on')) listen(node, { ...node.handlers, [name.slice(2)]: value });
    else if (name === 'key') node.dataset.key = value;
    else if (value !== false) node.setAttribute(name, plain(value));
  }
}

// listen keeps a node's handlers where a redraw can exchange them.
export function listen(node, handlers) {
  node.handlers = handlers;
  for (const type in handlers) node.addEventListener(type, handle);
}

function handle(event) {
  event.currentTarget.handlers?.[event.type]?.(event);
}

export function link(choices, ...content) {
  return el('a', { href: href(choices) }, content);
}

export function laneLink(name) {
  return link({ view: 'branches', lane: name }, { class: 'name' }, name);
}

// listed names a few things, and counts the rest.
export function listed(names) {
  return new Intl.ListFormat('en-GB').format(names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names);
}

export function count(n, noun, plural = noun + 's') {
  return `${n.toLocaleString('en')} ${n === 1 ? noun : plural}`;
}

export function age(time) {
  const minutes = Math.floor((Date.now() - new Date(time)) / 60000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return count(minutes, 'minute') + ' ago';
  if (minutes < 48 * 60) return count(Math.floor(minutes / 60), 'hour') + ' ago';
  return count(Math.floor(minutes / 1440), 'day') + ' ago';
}

export function ago(time) {
  return time && el('time.age', { datetime: time, title: new Date(time).toLocaleString() }, age(time));
}

export function place(path, line) {
  return line > 0 ? `${path}:${line}` : path;
}

export function badge(tone, text = tone) {
  return el(`span.badge.${tone}`, text);
}

export function card(title, aside, ...body) {
  return el('section.card', el('header', el('h2', title), aside && el('span.quiet', aside)), body);
}

export function empty(title, hint) {
  return el('div.empty', el('h2', title), el('p', hint));
}

export function cutNote(n, noun, rest) {
  return n > 0 && el('p.cut', `${count(n, 'more ' + noun)} cut. ${rest}`);
}

// facts lists the entries that have a value.
export function facts(entries) {
  const known = entries.filter(([, value]) => value && value.length !== 0);
  return el('dl.facts', known.map(([name, value]) => [el('dt', name), el('dd', value)]));
}

export function lines(texts, spec = 'div') {
  return texts.map((text) => el(spec, text));
}
