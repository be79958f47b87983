import { parseHTML } from 'linkedom';

// React and recharts look for these as they load, so this module is imported before them.
const { window, document } = parseHTML('<html><body></body></html>');
Object.assign(globalThis, {
  window,
  document,
  SVGElement: window.SVGElement,
  getComputedStyle: (element: HTMLElement) => element.style,
  requestAnimationFrame: setImmediate,
  cancelAnimationFrame: clearImmediate,
});
if (!('navigator' in globalThis)) Object.assign(globalThis, { navigator: window.navigator });
