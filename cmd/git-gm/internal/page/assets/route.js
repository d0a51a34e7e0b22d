// The address holds what the reader has chosen, so a reload, a link and Back all keep it.

export function chosen() {
  return new URLSearchParams(location.hash.slice(1));
}

export function href(choices) {
  return '#' + new URLSearchParams(Object.entries(choices).filter(([, value]) => value));
}

// choose changes some choices within a view, and adds no step to the browser's history.
export function choose(choices) {
  history.replaceState(null, '', href({ ...Object.fromEntries(chosen()), ...choices }));
  dispatchEvent(new Event('hashchange'));
}
