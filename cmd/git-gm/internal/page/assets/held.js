// Holds the code that is being read still while the repository changes, until the reader asks for the new.
import { el } from './dom.js';
import { choose } from './route.js';

let held;

// hold returns what was first given since the reader's last choice.
export function hold(fresh) {
  held ??= fresh;
  return held;
}

export function release() {
  held = undefined;
}

export function differs(shown, fresh) {
  return JSON.stringify(shown) !== JSON.stringify(fresh);
}

// news says what has become of what is held, if anything. Its button makes some choices, and so lets go of that.
export function news(text, label, choices = {}) {
  return el('div.news', { key: 'news', role: 'status' }, text && [el('span', text), el('button', { type: 'button', onclick: () => choose(choices) }, label)]);
}
