// register shows a module's state in window.__debug, until the function that it returns is called.
export function register(name, state) {
  window.__debug ??= {};
  Object.defineProperty(window.__debug, name, { get: state, enumerable: true, configurable: true });
  return () => delete window.__debug[name];
}
