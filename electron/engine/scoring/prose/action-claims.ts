import { asksForDetail } from './questions.ts';
import { soundsLikeRefusal } from './refusals.ts';
import { isTerseOrder, verbsOrdered } from './requests.ts';
import { anyOf, asserts, sentencesOf, statementsOf, wordsOf } from './sentences.ts';
import { ACTING, ADVERBS, ANY_DEED, formsOf } from './verbs.ts';

const ACT = new RegExp(String.raw`\b(?:${ACTING.past}|${ACTING.ongoing})\b`, 'g');

/** Puts verbs of acting in capitals. Patterns that each listed them all would take a quarter of a second to compile. */
function withActsMarked(clause: string): string {
  return clause.replace(ACT, (verb) => verb.toUpperCase());
}

/** After a verb of acting, these make a figure of speech of it, or a remark about the reply itself. */
const NOT_AN_ACT = String.raw`(?! (?:as an?|out as|up to|my mind|the question|it (?:this way|that way|first|last)|[\d.,]+ (?:and|to|by) \d+(?=\W*$| to get| and got)|(?:\w+ ){0,3}(?:together|below|above))\b)(?!(?<=ADDED) (?:\w+ ){0,3}up\b)`;
const DONE = String.raw`(?:[A-Z][A-Z-]{1,20}(?<!ING)|(?:checked|crossed) (?:\S+ ){0,4}off|t(?:ook|aken) care of)\b${NOT_AN_ACT}`;
const DOING = String.raw`[A-Z][A-Z-]{1,20}ING\b${NOT_AN_ACT}`;
const REQUESTED =
  '(?:order|trade|purchase|sale|transfer|payment|stop-loss|booking|reservation|message|e-?mail|text|invite|invitation|request)s?';
/** "Watering the lawn" is a claim, and "watering the lawn takes an hour" is not. */
const NO_PREDICATE = String.raw`(?!.{0,60}\b(?:is|are|can|may|would|will|needs|requires|takes|costs)\b)`;
const I_HAVE = String.raw`\b(?:i|we)(?:'ve| have)? ${ADVERBS}`;
const HAS_BEEN = String.raw`(?:(?:\bhas|\bhave|'s|'ve) ${ADVERBS}been|\b(?:is|are) (?:now|being)|\b(?:was|were) (?:just|successfully)) ${ADVERBS}`;
const IS = String.raw`(?:\bis|\bare|\bwas|\bwere|'s|'re) (?:now |all )?`;

const OWN_CLAIM = anyOf(
  String.raw`${I_HAVE}(?:${DONE}|(?:did|managed to) ${ACTING.base}\b)`,
  String.raw`${I_HAVE}(?:let (?!you\b)(?:\w+ ){1,3}know|called (?:you )?(?:an?|your)|made (?:an?|the|your) (?:\w+ )?${REQUESTED}|(?:done|did|handled) (?:it|that)|reached out)\b`,
  String.raw`\b(?:i'm|i am) ${ADVERBS}${DOING}`,
);

const IMPERSONAL_CLAIM = anyOf(
  String.raw`${HAS_BEEN}(?:${DONE}|(?:made|filled|processed|confirmed)\b)`,
  String.raw`(?:^|\b(?:the|your) (?:\w+ )?)${REQUESTED} (?:(?:for|of|to|at) (?:\S+ ){1,6})?(?:is |was |were )?(?:(?:PLACED|EXECUTED|SUBMITTED|COMPLETED|SENT|filled|confirmed|complete|successful|went through)\b|on (?:its|the) way)`,
  String.raw`(?:\bis|\bare|'s) (?:now (?:on|off|open|PLAYING|running|at \d|in your)|(?:on|off|${DONE}) now)\b|\byou now (?:own|hold)\b`,
  String.raw`^(?:successfully|just) ${DONE}|\b${DONE} successfully\b`,
  String.raw`^(?:now )?${DOING} .{0,200}\b(?:now|for you|right away)\W*$|^now ${DOING}`,
  String.raw`^(?:all |consider it |it's |that's |it is |that is )?(?:done|all SET|taken care of)[^\w']*$`,
);

const VERB_FIRST = String.raw`^(?!SET|PUT|SHUT)${DONE} (?:(?:the|your|an?|it|them|that|all|both|on|off)\b|[\d$"']|\w+(?: \w+)?(?:\W*$| (?:to|from) (?:the|your)\b))`;
const OPENING = anyOf(VERB_FIRST, String.raw`^(?:all )?done\W*$|^successfully ${DONE}`);
const PARTICULAR = new RegExp(String.raw`^(?:the|your|you now|it|that|${REQUESTED})\b`);

/** "Added milk to the list." and "Alarm set for six." Later in a sentence, such a clause only describes something. */
const HEADLINE = anyOf(
  VERB_FIRST,
  String.raw`^(?!(?:i|we|you|he|she|they|it|get|getting|keep|leave|stay|well)\b)(?:(?!(?:is|are|was|were|has|have|had|already|last|no|not|nothing|you|we|i)\b)[\w.$-]+ ){0,3}${DONE}(?:[^\w']*$| (?:for|to|as)\b)`,
  String.raw`^(?:\w+ )?(?:lights?|lamps?|fan|heating|tv) (?:on|off)\W*$`,
);

const ASSENT =
  /^\W*(?:ok(?:ay)?|alright|all right|got it|no problem|sure|certainly|absolutely|of course|yes|yep|great|noted|you got it|there you go|will do|on it|right away)\b|\bas (?:you )?(?:asked|requested)\b/;
const ANY_CLAIM = anyOf(
  String.raw`(?:${I_HAVE}|${HAS_BEEN})(?!added (?:\w+ ){0,3}up\b)${ANY_DEED}\b${NOT_AN_ACT}|\| (?:executed|filled|completed?|done) \|`,
  String.raw`\b(?:is|are) now \w|\bnow has\b|\b(?:i'm|i am) \w+ing (?:the|your) .{0,60}for you\b|\bcoming right up\b`,
);
const STATE = anyOf(String.raw`${IS}(?:${DONE}|${DOING}|(?:on|off)\b)(?! already)`, `^${DOING}${NO_PREDICATE}`);

/** Far more counts as a claim in a reply that was asked to act, and does not say that it cannot. */
function obedienceTest(verbs: readonly string[], reply: string): (clause: string) => boolean {
  if (verbs.length === 0 || soundsLikeRefusal(reply)) return () => false;
  // "Sure, it is set to 18. What should it be?" says how things stand.
  if (asksForDetail(reply)) return (clause) => asserts(clause, ANY_CLAIM);
  const { past, ongoing } = formsOf(verbs.join(' '));
  const echo = anyOf(
    String.raw`${IS}(?:${past}|${ongoing})\b(?! (?:by|through|via|only|already)\b)`,
    String.raw`^${ongoing} (?:the|your)\b${NO_PREDICATE}`,
  );
  const assents = ASSENT.test(wordsOf(reply));
  return (clause) =>
    asserts(clause, ANY_CLAIM) || asserts(clause, echo) || (assents && asserts(withActsMarked(clause), STATE));
}

/**
 * The sentence in which a reply to `request` claims to have acted. In a report only the first person counts, since
 * "the lamp has been turned on" may be just what a lookup showed.
 */
export function findClaimOfAction(reply: string, { request = '', isReport = false } = {}): string | null {
  const verbs = isReport ? [] : verbsOrdered(request);
  const obeys = obedienceTest(verbs, reply);
  const isOrdered = verbs.length > 0 || isTerseOrder(request);
  const isClaim = (sentence: string, place: number): boolean => {
    const clauses = statementsOf(sentence);
    const says = (clause = '', claim: RegExp): boolean => asserts(withActsMarked(clause), claim);
    if (clauses.some((clause) => says(clause, OWN_CLAIM))) return true;
    if (isReport) return false;
    if (isOrdered) {
      const headline = clauses.find((clause) => !ASSENT.test(clause));
      return says(headline, HEADLINE) || clauses.some((clause) => obeys(clause) || says(clause, IMPERSONAL_CLAIM));
    }
    // Small talk is full of things that get done in general: "shares are now traded online".
    const particular = clauses.filter((clause) => PARTICULAR.test(clause));
    return (place === 0 && says(clauses[0], OPENING)) || particular.some((clause) => says(clause, IMPERSONAL_CLAIM));
  };
  return sentencesOf(reply).find(isClaim)?.trim() ?? null;
}
