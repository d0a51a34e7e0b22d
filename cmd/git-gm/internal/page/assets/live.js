import { register } from './debug.js';
import { el } from './dom.js';
import { patch } from './patch.js';

// In milliseconds.
const pollPause = 1500;
const answerTime = 3000;
const maxLiveAge = 15000;
// After this many waits for one answer, a slow reading is trouble.
const patientWaits = 5;

const noAnswer = 'git gm serve does not answer';

// follow asks the server for the picture while the page is in sight, and shows each new one.
export async function follow(show) {
  const state = { tag: '', polls: 0, updates: 0, error: '', waits: 0, readAt: 0 };
  register('live', () => ({ ...state }));
  let wake;
  document.addEventListener('visibilitychange', () => wake?.());
  for (;;) {
    if (state.polls === 0 || !document.hidden) await poll(state, show);
    tellLiveness(state);
    await new Promise((resolve) => {
      wake = resolve;
      setTimeout(resolve, pollPause);
    });
  }
}

// poll waits for as long as the server shows that it is at work: a first reading may take minutes.
async function poll(state, show) {
  const request = new AbortController();
  const outcome = fetchPicture(state, show, request.signal).then(() => '', (error) => error.message);
  while (await within(answerTime, outcome) === undefined) {
    state.waits++;
    tellLiveness(state);
    if (!await hasPulse()) request.abort();
    else if (state.error === noAnswer) state.error = '';
  }
  state.error = await outcome;
  state.waits = 0;
  state.polls++;
}

// within gives a promise's value, or undefined if that takes too long.
function within(time, promise) {
  return Promise.race([promise, new Promise((resolve) => setTimeout(resolve, time))]);
}

async function hasPulse() {
  const request = new AbortController();
  const isAnswered = await within(answerTime, fetch('pulse', { signal: request.signal }).then(() => true, () => false));
  if (!isAnswered) request.abort();
  return isAnswered;
}

async function fetchPicture(state, show, signal) {
  const unanswered = () => {
    throw new Error(noAnswer);
  };
  const response = await fetch('data.json', { headers: { 'If-None-Match': state.tag }, signal }).catch(unanswered);
  if (response.status !== 304) {
    const body = await response.json().catch(unanswered);
    if (!response.ok) throw new Error(body.error);
    show(body);
    state.tag = response.headers.get('ETag');
    state.updates++;
  }
  state.readAt = Date.now() - 1000 * response.headers.get('Age');
}

// tellLiveness says "live" only of a picture that was read a moment ago, by a server that still answers.
function tellLiveness({ error, waits, readAt }) {
  const time = readAt > 0 && new Date(readAt).toLocaleTimeString('en', { hourCycle: 'h23' });
  const isLive = !error && !waits && !document.hidden && Date.now() - readAt < maxLiveAge;
  const words = [error ? 'retrying' : waits > 0 && 'waiting', time && `as of ${time}`].filter(Boolean).join(', ');
  const pulse = document.getElementById('pulse');
  pulse.className = `badge ${error ? 'error' : isLive ? 'ready' : 'warning'}`;
  patch(pulse, [new Text(isLive ? 'live' : words)]);

  const cause = error || waits >= patientWaits && 'git gm serve is still reading the repository';
  const trouble = document.getElementById('trouble');
  trouble.hidden = !cause;
  patch(trouble, cause ? [el('span', cause, time && `. This is the last good picture, of ${time}.`)] : []);
}
