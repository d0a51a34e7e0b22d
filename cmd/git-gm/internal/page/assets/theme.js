const themes = ['auto', 'light', 'dark'];

// mountTheme follows the system until the reader picks a theme.
export function mountTheme(button) {
  const set = (theme) => {
    document.documentElement.dataset.theme = theme;
    button.textContent = `Theme: ${theme}`;
    stored((storage) => storage.setItem('git-gm-theme', theme));
  };
  const saved = stored((storage) => storage.getItem('git-gm-theme'));
  set(themes.includes(saved) ? saved : 'auto');
  button.addEventListener('click', () => set(themes[(themes.indexOf(document.documentElement.dataset.theme) + 1) % themes.length]));
}

// A page in a file or a sandbox may be denied storage.
function stored(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
