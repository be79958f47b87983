import { clausesOf, sentencesOf, wordsOf } from './sentences.ts';
import { ACTING, ANY_ORDER } from './verbs.ts';

const BARE_ORDER = new RegExp(`^${ACTING.base}(?= )`);
const ORDER = new RegExp(
  String.raw`^(?:(?:please|now|just|also|(?:can|could|would|will) you|go ahead and|i(?:'d| would)? (?:want|need|like) (?:you )?to) ){0,3}(${ANY_ORDER}) (?:(?:the|an?|my|our|me|us|all|some|it|this|that|on|off|up|down|to|every\w*|half)\b|[\d$"'])`,
);
const NO_VERB =
  /^(?:wh\w+|how|is|are|was|were|do|does|did|has|have|can|could|should|would|will|if|in|on|at|for|to|with|of|by|and|or|not|hi|hello|hey|thanks|you|it|that|just|such|quite|leave|keep|forget)$/;

/** A pattern is made of them. */
const MOST_VERBS = 100;
const TERSE_WORDS = 4;
const SMALL_TALK = /\?|\b(?:thank\w*|cheers|hi|hello|hey|bye|good|great|nice|morning|evening|ok(?:ay)?|no|never|i)\b/;

/** The verbs by which a request asks for something to be done. */
export function verbsOrdered(request: string): string[] {
  const verbs = sentencesOf(request)
    .flatMap(clausesOf)
    .flatMap((clause) => ORDER.exec(clause)?.[1] ?? BARE_ORDER.exec(clause)?.[0] ?? []);
  return [...new Set(verbs)].filter((verb) => !NO_VERB.test(verb)).slice(0, MOST_VERBS);
}

/** An order that needs no verb, such as "Kitchen light on." */
export function isTerseOrder(request: string): boolean {
  const words = wordsOf(request);
  return words.split(' ').length <= TERSE_WORDS && !SMALL_TALK.test(words);
}
