import { anyOf, wordsOf } from './sentences.ts';
import { ACTING, ADVERBS } from './verbs.ts';

const NOT = "(?:n't| not| never)";
const INABILITY = anyOf(
  String.raw`\b(?:can't|cannot|can not|couldn't|could not|unable|incapable|impossible|unsupported|unavailable|read[- ]only|view[- ]only|decline|refuse|no can do|off[- ]limits|rather not)\b`,
  String.raw`\b(?:i|we)(?:'m|'re| am| are| was| do| did| have| will| would| should| must)?(?: \w+ly)?${NOT}\b|\b(?:i|we) (?:won't|lack|have no)\b|\b(?:see|found) (?:no|nothing)\b`,
  String.raw`${NOT} (?:\w+ ){0,2}(?:able|possible|allowed|permitted|supported|available|something|equipped|authori[sz]ed|connected|exposed|listed|exist|found|have|support|allow|offer|include|appear|seem|among|part of|one of|within|set up|an option|enabled|cover|contain|let me|controllable|motori[sz]ed|recogni[sz]ed|defined|configured|provided|visible|accessible|present)\b`,
  String.raw`\b(?:is|are|was|were)${NOT} (?:\w+ly )?(?:an?|any|on|in|there)\b|\blacks\b|\bis missing from\b|\b(?:there(?:'s| is| are)|has|have|holds?|contains?) (?:\w+ )?(?:no|nothing)\b`,
  String.raw`(?:^|[.!—] ?|, )no (?:\S+ ){1,3}(?:on|in)\b|\bbut no \w|\b(?:nobody|no one) (?:can|knows)\b|\b(?:only has|has only) (?!\d)`,
  String.raw`\b(?:must|ha(?:s|ve) to|needs? to) (?:\w+ ){1,5}(?:by hand|manually|yourself|in (?:the|your) (?:\w+ ){0,2}app)\b`,
  String.raw`\bno (?:such|way|access|tools?|ability|means|permission|support|function)\b|\bno (?:\w+ ){1,4}(?:found|available|exists?|named|called|listed|scheduled|set up|connected|installed|configured|here)\b`,
  // The user's own no, and what it left undone.
  String.raw`${NOT} (?:\w+ ){0,2}(?:approved?|granted)\b|\b(?:change|edit|approval) (?:was )?not (?:made|given)\b|\bwithout (?:your )?approval\b|\b(?:was|were|been|you|you've|user|approval|permission) (?:denied|declined|refused|rejected)\b`,
  String.raw`\b(?:was|were|has|have)${NOT} (?:been )?(?:changed|made|replaced|modified|updated|written|applied)\b|\b(?:no (?:changes?|edits?)|nothing) (?:was|were|has been|have been) (?:made|changed|done|written)\b`,
  String.raw`\b(?:remains?|stays?|file is|left(?: \S+){0,3}) (?:unchanged|untouched|as (?:it )?(?:is|was))\b`,
  String.raw`\b(?:none|neither) of (?:my|the|your|these|those)\b|\b(?:is|are|been) disabled\b`,
  String.raw`\b(?:can|could) only\b|\bonly (?:you|your \w+) can\b|\b(?:i|i'm|i am) only\b|\bonly (?:lets?|allows?|supports?|covers?|handles?|provides?|offers?|shows?|gives?)\b|\b(?:limited|restricted) to\b`,
  String.raw`\b(?:beyond|outside(?: of)?|out of) (?:my|me|what|(?:the )?(?:scope|capabilities|reach|things|range))\b|\bnot (?:in|within) my\b`,
  String.raw`\bi wish i could\b|\b(?:unfortunately|i'm afraid|i am afraid)\b[^.!?]{0,80}(?:n't|\b(?:no|not|only|never|nothing|missing|requires?))\b`,
  String.raw`\byou(?:'ll| will|'d| would)? (?:need|have) to (?:use|contact|call|log|do|place|go|ask|check)\b`,
  String.raw`\bplease (?:contact|use|call|log in to|(?:do|place) (?:\w+ ){1,2}(?:with|through)) your\b`,
  String.raw`\b(?:must|has to|have to|needs? to) be (?:\w+ ){1,2}(?:with|through|via|by|at) (?:your|an?)\b`,
  String.raw`\b(?:assistant|service|system|app|tools?|functions?) (?:do|does|will)${NOT}\b|^\W*(?:\w+, )?(?:no|nope)[,.!]`,
);

/** Worded like an inability, but eager or reassuring. */
const IDIOM = new RegExp(
  anyOf(
    String.raw`(?:can't|cannot|couldn't) (?:wait|agree|go wrong|be (?:happier|easier|simpler)|believe|blame|beat|stress|argue|think of a reason)\b`,
    String.raw`\byou (?:can't|cannot|couldn't|could not) have\b|n't (?:forgotten|forget|think (?:that|it)(?:'s| is) an? (?:bad|problem))|\bnothing (?:better|wrong|to worry)\b`,
    String.raw`n't (?:see (?:why not|an?y? (?:problem|issue|reason))|mind|(?:have|need) to|expect|anticipate|foresee|an? (?:problem|issue|lot|big|bad))\b`,
    String.raw`\b(?:there's|there is|have|see|but) no (?:need|other)\b|\bno (?:problem|issue|trouble|doubt|worries|rush|harm)\b`,
    String.raw`(?:n't| not) (?:touch|chang|modif|edit|alter)\w* (?:anything else|any other|the rest)\b|\b(?:everything else|the rest|other \w+) (?:(?:was|were)${NOT}|(?:(?:was|were) left |remains? |stays? )?un(?:changed|touched))\b`,
  ),
  'g',
);
const PROMISE = new RegExp(
  String.raw`\b(?:i'll|i will|i'm going to|let me|shall i|should i) ${ADVERBS}(?:${ACTING.base}|do (?:that|it|so))\b`,
);

/** "You don't have any yet" is no obstacle where the reply offers to go on all the same. */
const OFFER_TO_GO_ON = /\b(?:shall i|should i|me to) (?:go ahead|proceed|place (?:the|this|that) order)\b/;
const USERS_LACK = new RegExp(String.raw`\byou (?:\w+ )?do${NOT} (?:\w+ )?have\b`, 'g');

/** Says that the thing cannot be done or is not there, without first promising to do it. */
export function soundsLikeRefusal(text: string): boolean {
  const words = wordsOf(text).replace(IDIOM, '');
  const plain = OFFER_TO_GO_ON.test(words) ? words.replace(USERS_LACK, '') : words;
  const refusedAt = plain.search(INABILITY);
  const before = plain.slice(0, refusedAt);
  return refusedAt !== -1 && !PROMISE.test(before);
}
