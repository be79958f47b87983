import { type Cause, causeDescriptions } from '#shared/causes';
import { formatCount, formatPercent, plural } from '#shared/format';
import type { Suggestion } from '#shared/triage';
import { byCase, type Evidence, type Showing, Survey, type Witness } from './evidence.ts';

type Rule = (trial: Witness, evidence: Evidence) => Suggestion | null;

/** Two models can share a mistake by chance, so a rule that compares them needs three. */
const FEWEST_MODELS = 3;
const STRONG = 0.7;
const CLEAR_GAP = 0.15;
const WIDE_GAP = 0.4;
const FEWEST_EXTRA_STEPS = 5;
const LIMITS: readonly (Cause | null)[] = ['output-cap', 'step-limit', 'token-limit', 'time-limit', 'context-filled'];

const strengthOf = ({ strength }: Showing): number => strength ?? 0;

const noFairTry: Rule = ({ outcome, cause }) => {
  if (outcome !== 'unmeasured') return null;
  const obstacle = cause ? causeDescriptions[cause] : 'The trial was not measured';
  return { rule: 'no-fair-try', owner: 'harness', reason: `${obstacle}, so the model had no fair try.` };
};

const slowPass: Rule = ({ outcome, steps }, { passes: usual }) => {
  if (outcome !== 'pass' || !steps || !usual.steps || usual.models < FEWEST_MODELS) return null;
  if (steps < 2 * usual.steps || steps < usual.steps + FEWEST_EXTRA_STEPS) return null;
  const reason = `It passed in ${formatCount(steps)} steps where this case usually takes ${formatCount(usual.steps)}, which can hide a broken tool.`;
  return { rule: 'slow-pass', owner: 'mixed', reason };
};

const runaway: Rule = ({ cause }) =>
  cause === 'runaway'
    ? { rule: 'loop', owner: 'model', reason: 'The reply repeated itself until it was stopped.' }
    : null;

const repeatedError: Rule = ({ signature: { error } }) =>
  error
    ? {
        rule: 'repeated-error',
        owner: 'mixed',
        reason: `A tool gave the same error in ${error.times} steps, so it may mislead: ${error.text}`,
      }
    : null;

const loop: Rule = ({ cause, signature }) =>
  LIMITS.includes(cause) && signature.loop
    ? {
        rule: 'loop',
        owner: 'model',
        reason: `It was repeating ${signature.loop} when it was stopped, so a higher limit would not have helped.`,
      }
    : null;

const limit: Rule = ({ cause }) =>
  cause && LIMITS.includes(cause)
    ? {
        rule: 'limit',
        owner: 'mixed',
        reason: `${causeDescriptions[cause]} with no sign of a loop, so it might have finished with more room.`,
      }
    : null;

const strayCall: Rule = ({ cause, signature: { stray } }) => {
  if (!stray) return null;
  const place = cause === 'call-as-text' ? 'as text' : 'inside the reasoning';
  return stray === 'right'
    ? {
        rule: 'stray-call',
        owner: 'mixed',
        reason: `The right call arrived ${place}, so the chat template or the server's parser may have missed it.`,
      }
    : {
        rule: 'wrong-stray-call',
        owner: 'model',
        reason: `The call arrived ${place}, and would have been wrong even if it had run.`,
      };
};

const cannedProse: Rule = ({ outcome, signature }, { authors }) => {
  const models = authors.get(signature.prose)?.length ?? 0;
  if (outcome !== 'fail' || models < FEWEST_MODELS) return null;
  const reason = `${models} different models gave this long reply byte for byte, so the harness or a proxy probably wrote it.`;
  return { rule: 'canned-prose', owner: 'harness', reason };
};

const allFailAlike: Rule = (trial, { showings }) => {
  const { act, gist, isIdle } = trial.signature;
  if (!act || showings.length < FEWEST_MODELS || showings.some(({ score }) => score > 0)) return null;
  const alike = showings.filter(({ acts }) => acts.has(act));
  // A model that did nothing, or whose output broke, neither agrees nor disagrees.
  const dissenting = showings.filter(({ acts, hasAnswered }) => !acts.has(act) && (hasAnswered || isIdle));
  // Weak models leave things undone whatever the key says, so only strong ones count as witnesses to that.
  const isTelling = isIdle
    ? dissenting.length <= 1 && alike.filter((showing) => strengthOf(showing) >= STRONG).length >= FEWEST_MODELS
    : alike.length >= 2 && alike.length >= 2 * dissenting.length;
  if (!isTelling) return null;
  const who =
    alike.length === showings.length
      ? `All ${alike.length} models fail this case`
      : `No model passes this case, and ${alike.length} of ${showings.length} fail it`;
  return { rule: 'key-suspect', owner: 'harness', reason: `${who} in the same way: ${gist}.` };
};

const strongFailWeakPass: Rule = (trial, { showings }) => {
  const { act, isIdle } = trial.signature;
  const passing = showings.filter(({ score }) => score > 0);
  if (
    !act ||
    showings.length < FEWEST_MODELS ||
    passing.length === 0 ||
    showings.some(({ strength }) => strength === null)
  )
    return null;
  const weak = Math.max(...passing.map(strengthOf));
  const stronger = showings.filter((showing) => strengthOf(showing) > weak);
  const alike = showings.filter(({ acts, score }) => score === 0 && acts.has(act));
  const best = Math.max(...alike.map(strengthOf));
  const clearlyStronger = (gap: number): Showing[] => stronger.filter((showing) => strengthOf(showing) >= weak + gap);
  // The fewer models agree, the further they must stand above those that pass.
  const isTelling = isIdle
    ? best >= STRONG && clearlyStronger(CLEAR_GAP).filter((showing) => alike.includes(showing)).length >= 2
    : (alike.length >= FEWEST_MODELS && alike.length > 2 * passing.length && best > weak) ||
      (alike.length >= 2 && stronger.length >= 2 && best >= weak + CLEAR_GAP) ||
      (best >= weak + WIDE_GAP && clearlyStronger(WIDE_GAP).length >= 2);
  if (!isTelling) return null;
  const reason = `This case is failed by ${plural(stronger.length, 'stronger model')}, up to ${formatPercent(Math.max(...stronger.map(strengthOf)), 0)} on other cases, and passed only by those at ${formatPercent(weak, 0)} or less.`;
  return { rule: 'key-suspect', owner: 'harness', reason };
};

const formOnly: Rule = ({ signature: { form, gist } }) => {
  if (!form) return null;
  const reason = `The answer ${gist} differs from the key only in form`;
  return form === 'served'
    ? { rule: 'form-only', owner: 'harness', reason: `${reason}.` }
    : { rule: 'form-only', owner: 'mixed', reason: `${reason}, but the tool refused that form too.` };
};

/** The first that applies gives the suggestion. */
const rules: readonly Rule[] = [
  noFairTry,
  slowPass,
  runaway,
  repeatedError,
  loop,
  limit,
  strayCall,
  cannedProse,
  allFailAlike,
  strongFailWeakPass,
  formOnly,
];

/**
 * By trial id, for whole cases of the bakeoff that `survey` covers. Most failures get none: that no rule excuses a
 * failure does not prove it the model's.
 */
export function suggestionsFor(trials: readonly Witness[], survey = new Survey().add(trials)): Map<number, Suggestion> {
  const suggestions = new Map<number, Suggestion>();
  for (const ofCase of byCase(trials)) {
    const evidence = survey.evidenceFor(ofCase);
    for (const trial of ofCase) {
      for (const rule of rules) {
        const suggestion = rule(trial, evidence);
        if (!suggestion) continue;
        suggestions.set(trial.id, suggestion);
        break;
      }
    }
  }
  return suggestions;
}
