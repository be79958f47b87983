// Okabe and Ito's colour-blind-safe set, then Tol's, leaving out those that vanish on a light or a dark page.
const COLOURS = [
  '#1f83c6',
  '#e69f00',
  '#009e73',
  '#cc79a7',
  '#d55e00',
  '#56b4e9',
  '#8f7ad8',
  '#999933',
  '#aa4499',
  '#8a8d96',
];

/** A contestant keeps the colour of its place in the bakeoff, whatever its rank. */
export function contestantColour(contestants: readonly { name: string }[], name: string): string {
  return COLOURS[contestants.findIndex((each) => each.name === name) % COLOURS.length] ?? '#8a8d96';
}
