import { register } from './debug.js';
import { plain } from './dom.js';

const pollPause = 1500;

// follow asks the server for the picture while the page is in sight, and shows each new one.
export async function follow(show) {
  const state = { tag: '', polls: 0, updates: 0, error: '' };
  register('live', () => ({ ...state }));
  for (;;) {
    // A redraw would take away the text that the reader is about to copy.
    const selecting = getSelection().type === 'Range' && document.activeElement?.tagName !== 'INPUT';
    if (state.polls === 0 || !document.hidden && !selecting) {
      state.error = await poll(state, show).then(() => '', (error) => error.message);
      state.polls++;
    }
    tellLiveness(state, selecting);
    await new Promise((resolve) => setTimeout(resolve, pollPause));
  }
}

async function poll(state, show) {
  const response = await fetch('data.json', { headers: { 'If-None-Match': state.tag } }).catch(() => {
    throw new Error('git gm serve does not answer');
  });
  if (response.status === 304) return;
  const body = await response.json();
  if (!response.ok) throw new Error(body.error);
  show(body);
  state.tag = response.headers.get('ETag');
  state.updates++;
}

function tellLiveness({ error, updates }, selecting) {
  const tell = (node, text) => node.textContent === text || (node.textContent = text);
  const pulse = document.getElementById('pulse');
  const trouble = document.getElementById('trouble');
  pulse.className = `badge ${error ? 'error' : selecting ? 'stale' : 'ready'}`;
  tell(pulse, error ? 'retrying' : selecting ? 'paused while you select' : 'live');
  trouble.hidden = !error;
  tell(trouble, error && plain(error) + (updates ? '. This is the last good picture.' : ''));
}
