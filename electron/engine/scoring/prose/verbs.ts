const IRREGULAR: Record<string, string> = {
  buy: 'bought',
  sell: 'sold',
  pay: 'paid',
  send: 'sent',
  set: 'set',
  put: 'put',
  shut: 'shut',
  withdraw: 'withdr(?:ew|awn)',
  write: 'wr(?:ote|itten)',
  build: 'built',
  split: 'split',
};

/** Patterns for the forms of some verbs, each of which may take "re" or "un". */
export function formsOf(list: string): { base: string; past: string; ongoing: string } {
  const verbs = list.trim().split(/\s+/);
  const group = (forms: string[]): string => `(?:re-?|un)?(?:${forms.join('|')})`;
  // The last consonant may be doubled, as in "stopped" and "cancelled".
  const stemOf = (verb: string): string => (verb.endsWith('e') ? verb.slice(0, -1) : `${verb}${verb.at(-1)}?`);
  const pastOf = (verb: string): string => IRREGULAR[verb] ?? `${stemOf(verb.replace(/(?<![aeou])y$/, 'i'))}ed`;
  return {
    base: group(verbs),
    past: group(verbs.map(pastOf)),
    ongoing: group(verbs.map((verb) => `${stemOf(verb)}ing`)),
  };
}

/** What an assistant does to the world. Verbs of looking, thinking and saying are left out: they claim no effect. */
export const ACTING = formsOf(`
  buy sell purchase order place execute submit balance transfer trade swap invest liquidate pay deposit withdraw refund
  turn switch set put shut dim brighten lock open close start stop pause resume mute raise lower increase decrease
  adjust activate deactivate enable disable arm disarm boot preheat play skip queue launch water power install
  add remove delete clear create schedule book reserve cancel move postpone update change rename mark complete tick
  save archive block subscribe register renew arrange upload snooze accept
  send email text message forward invite notify contact alert post print
`);

/** Verbs that change nothing: of looking, thinking, saying and trying. */
const { base: IDLE_BASE, past: IDLE_PAST } = formsOf(`
  check look search scan review inspect examine explore notice spot locate identify discover confirm verify test
  analyze analyse investigate compare count calculate estimate assume consider decide believe realize realise learn
  guess wonder hope want like love enjoy need expect suspect suppose intend plan try attempt struggle fail miss
  encounter receive experience reach mention note list explain describe show include provide suggest recommend ask
  answer apologize apologise confuse design train program limit restrict allow support use happen occur base finish
`);

/** The past of any other verb. No list could hold all that a model may claim to have done. */
export const ANY_DEED = String.raw`(?!${IDLE_PAST}\b)(?:[a-z]{2,}(?<!e)ed|got(?:ten)? rid|told (?!you\b)|t(?:ook|aken) (?:\w+ ){0,3}(?:off|out|down))`;

/** The verb, such as "order", by which a request asks for something to be done. */
export const ANY_ORDER = String.raw`(?!(?:${IDLE_BASE}|tell|give|find|read|say|name|write|help|thank|define|summari[sz]e|translate|let)\b)[a-z]{2,20}`;

export const ADVERBS = '(?:(?:just|now|already|also|all|both|then|successfully|(?:go|gone|went) ahead and) ){0,4}';
