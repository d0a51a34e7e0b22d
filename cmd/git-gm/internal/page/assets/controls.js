import { el } from './dom.js';
import { choose, chosen } from './route.js';

export function searchBox(label) {
  return el('input.search', {
    type: 'search', key: 'search', placeholder: label, 'aria-label': label, 'aria-keyshortcuts': '/', value: chosen().get('q') ?? '',
    oninput: (event) => event.isComposing || choose({ q: event.target.value }),
    oncompositionend: (event) => choose({ q: event.target.value }),
  });
}

// searched returns a test for the texts that hold every word in the search box.
export function searched() {
  const words = (chosen().get('q') ?? '').toLowerCase().split(/\s+/);
  return (...texts) => {
    const all = texts.join(' ').toLowerCase();
    return words.every((word) => all.includes(word));
  };
}

// toggle is a button that sets one choice, and clears it when pressed again.
export function toggle(spec, name, value, ...content) {
  const pressed = chosen().get(name) === value;
  return el(`button.${spec}`, {
    type: 'button', key: `${name} ${value}`, 'aria-pressed': String(pressed), onclick: () => choose({ [name]: pressed ? '' : value }),
  }, content);
}

// The reader's own choice to open or close each disclosure, by its key.
const disclosed = new Map();

// disclosure has a body only while it is open, so a long list stays light.
export function disclosure(key, summary, body, startsOpen = false) {
  const open = disclosed.get(key) ?? startsOpen;
  const onclick = (event) => {
    event.preventDefault();
    disclosed.set(key, !open);
    choose({});
  };
  return el('details', { key, open }, el('summary', { key: `summary ${key}`, onclick }, summary), open && el('div.body', body()));
}
