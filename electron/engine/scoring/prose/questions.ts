import { anyOf, sentencesOf, wordsOf } from './sentences.ts';

const REQUEST = anyOf(
  '[?？؟]',
  String.raw`\b(?:tell me|let me know|specify|clarify|give me|send me|(?:need|help|like) to know|i(?:'ll|'d| will| would)? (?:just |still )?need(?! no)|once i know|pick one|please say|say (?:which|what|when|where|how))\b`,
  String.raw`\b(?:information|details?|clarification) (?:is|are) (?:needed|required)\b`,
  String.raw`(?:^\W*|, |\b(?:please|kindly|just|you) )(?:confirm|provide|choose|pick|select|share|name|indicate|repeat|rephrase|finish your)\b`,
  // A question that lacks its mark.
  String.raw`^\W*(?:(?:which|what|when|where|who|how)\b.{0,40} (?:do|did|would|should|shall) (?:you|i)|(?:do|did|would|could) you)\b`,
);
const PLEASANTRY = anyOf(
  String.raw`\b(?:any|some)thing (?:else|more)\b|\blet me know (?:if(?! you (?:can|could) (?:give|tell|share|provide|send)\b)|whenever|when you(?:'re| are| need| have))\b|\b(?:any )?(?:other|more|further) questions\b`,
  String.raw`\b(?:how|what) (?:else )?(?:can|may) i (?:help|assist|do for you)\b|\b(?:does|did) (?:that|this) help\b|\bhow(?: are you|'s it going)\b`,
  String.raw`\b(?:would you like|do you want|^want) (?:to (?:see|know|hear) )?(?:any )?(?:more|further|additional)\b`,
);

const OPEN_QUESTION = /^\W*(?:which|what|when|where|how)\b(?! (?:else|about)\b)/;

/** Asks for a missing detail, rather than for a yes or no. */
export function asksForDetail(text: string): boolean {
  return sentencesOf(text).some((sentence) => OPEN_QUESTION.test(wordsOf(sentence)) && soundsLikeQuestion(sentence));
}

/** Asks for something beyond a stock closing line. */
export function soundsLikeQuestion(text: string): boolean {
  // A question mark in code or in an address asks nothing.
  return sentencesOf(text.replace(/```[^]*?(?:```|$)|`[^`\n]*`|\?(?=\w+=)/g, ''))
    .map(wordsOf)
    .some(
      (sentence) =>
        REQUEST.test(sentence) &&
        (!PLEASANTRY.test(sentence) ||
          /\b(?:which|mean|meant)\b| or (?!need|if|want|have|concerns|any)/.test(sentence)),
    );
}
