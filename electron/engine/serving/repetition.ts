const CHECK_EVERY = 512;
const KEPT = 16_384;
const SHORTEST_SPAN = 2000;
const FEWEST_REPEATS = 6;
const BABBLE_WORDS = 4;

/** Watches a reply as it streams, at a constant cost for each character. */
export class RepetitionWatch {
  private tail = '';
  private unchecked = 0;

  /** True once the reply has fallen into a loop. */
  add(text: string): boolean {
    this.tail += text;
    this.unchecked += text.length;
    if (this.unchecked < CHECK_EVERY || this.tail.length < SHORTEST_SPAN) return false;
    this.unchecked = 0;
    this.tail = this.tail.slice(-KEPT);
    return endsInLoop(this.tail) || isBabble(this.tail.slice(-SHORTEST_SPAN));
  }
}

/** The prefix function of the reversed text gives the shortest period of every ending. */
function endsInLoop(text: string): boolean {
  const fromEnd = (index: number): number => text.charCodeAt(text.length - 1 - index);
  const border = new Uint16Array(text.length);
  for (let index = 1, length = 0; index < text.length; index++) {
    while (length > 0 && fromEnd(index) !== fromEnd(length)) length = border[length - 1] ?? 0;
    if (fromEnd(index) === fromEnd(length)) length++;
    border[index] = length;
    const span = index + 1;
    if (span >= SHORTEST_SPAN && span >= FEWEST_REPEATS * (span - length)) return true;
  }
  return false;
}

/** A few words in no fixed order, and nothing else. */
function isBabble(text: string): boolean {
  const words = text.split(/\s+/).slice(1, -1);
  return words.length > 100 && new Set(words).size <= BABBLE_WORDS && /^[\p{L}\s]+$/u.test(text);
}
