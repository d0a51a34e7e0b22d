// Next steps, with commands that show whole and can be copied.
import { el } from './dom.js';

const copiedFor = 2000;

export function nextSteps(steps) {
  return steps?.map((pieces, n) => el('div.step', pieces.map(({ text, is_command: isCommand }, i) => (isCommand ? command(text) : prose(text, n + i === 0)))));
}

// prose drops the marks that joined it to a command on one line.
function prose(text, isFirst) {
  const words = text.replace(/^[\s,;:).]+|[\s(]+$/g, '');
  return words && el('p', isFirst && el('b', 'Next: '), words);
}

export function command(text, key = false) {
  return el('div.copyable',
    el('pre.command', key && { key, tabindex: 0 }, text),
    el('button.copy', { type: 'button', title: 'Copy the command', onclick: (event) => copy(event.currentTarget, text) }, 'Copy'));
}

async function copy(button, text) {
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = 'Copied';
  } catch {
    // A page that was mailed or embedded may be denied the clipboard.
    getSelection().selectAllChildren(button.previousSibling);
    button.textContent = 'Selected';
  }
  setTimeout(() => (button.textContent = 'Copy'), copiedFor);
}
