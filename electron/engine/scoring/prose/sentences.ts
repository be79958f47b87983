import { plainText } from '../spelling.ts';

// The rules in this folder read English. docs/scoring.md says what follows for other languages.

/** One pattern that matches where any of these does. */
export function anyOf(...patterns: string[]): RegExp {
  return new RegExp(patterns.join('|'));
}

export function sentencesOf(text: string): string[] {
  return text.split(/(?<=[.!?][*_"”]{0,2})\s+|\n/);
}

/** Plain text without emphasis marks. */
export function wordsOf(text: string): string {
  return plainText(text.replace(/\*|(?<![a-z\d])_|_(?![a-z\d])/gi, ''));
}

/** Each without the bullet, number, emoji or joining word that leads it. */
export function clausesOf(sentence: string): string[] {
  return wordsOf(sentence)
    .split(/, |[;—] ?| but | so | [-–] |(?<=[a-z]): /)
    .map((clause) => clause.replace(/^[^\p{L}\p{N}]*(?:(?:\d+[.)]|x\]|and|but|then) )?/u, ''));
}

/** The clauses that state something. A question's last clause asks; what comes before it may still assert. */
export function statementsOf(sentence: string): string[] {
  return clausesOf(sentence).slice(0, /\?[^\p{L}\p{N}]{0,8}$/u.test(sentence) ? -1 : undefined);
}

/** Before a claim in its clause, it denies the claim, or makes a condition, a wish or a need of it. */
const HEDGE = anyOf(
  String.raw`\b(?:no|not|never|nothing|none|neither|nor|(?<!by )zero|cannot)\b|n't\b`,
  String.raw`\b(?:if|whether|once|when|until|unless|before|say|pretend|wish|imagine|suppose|make sure|ensure)\b`,
  String.raw`\b(?:to (?:get|be|have|make)|will|would|could|must|might|may|(?:can|should) (?:be|have|get)|needs?|tr(?:y|ying|ied) to|attempted to)\b|'(?:ll|d)\b`,
);
const DENIED_OBJECT = /^ (?:no|nothing|none|for me|for this assistant)\b/;

/** Whether the clause makes the claim outright. */
export function asserts(clause: string, claim: RegExp): boolean {
  const found = claim.exec(clause);
  if (!found) return false;
  // "No errors and the tests pass" denies only the errors.
  const before = clause.slice(0, found.index).replace(/\bno \w+ and (?=the |all |it )/, '');
  return !HEDGE.test(before) && !DENIED_OBJECT.test(clause.slice(found.index + found[0].length));
}
