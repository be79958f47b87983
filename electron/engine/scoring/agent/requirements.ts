import { toList } from '#shared/collections';
import { formatList, shorten } from '#shared/format';
import type { AgentKey, AgentTask } from '#shared/suite/agent';
import type { Trace } from '#shared/trace';
import type { Requirement } from '#shared/verdict';
import { isWithin } from '../../trial/agent/paths.ts';
import { judgeCheck, tidyLines } from '../judge-check.ts';
import { type Finding, textFault } from '../judge-text.ts';
import { soundsLikeQuestion } from '../prose/questions.ts';
import { textContains } from '../spelling.ts';
import type { AgentRecord } from './record.ts';
import { followRoute } from './route.ts';

/** A requirement, and what is wrong where it is not met. */
export interface Judged extends Omit<Requirement, 'isMet'> {
  finding: (Finding & { step?: number }) | null;
}

/** The end state and hidden tests come first, so that any valid route passes and a failure is named by what matters most. */
export function judgeRequirements(task: AgentTask, trace: Trace, record: AgentRecord): Judged[] {
  const { expect: key } = task;
  const commands = key.commands.map(({ run: command, stdout }): Judged => {
    const run = trace.checks?.find((each) => each.command === command);
    const label = `\`${shorten(command, 80)}\``;
    const finding = run ? judgeCheck(label, run, { stdout }) : unmet('checks-failed', `${label} was not run.`, label);
    return {
      kind: 'outcome',
      label,
      finding: finding && finding.cause !== 'program-missing' ? { ...finding, cause: 'checks-failed' } : finding,
    };
  });
  const fault = textFault(key, record.finalText);
  const answer: Judged = {
    kind: 'answer',
    label: 'The reply',
    finding: fault ? unmet('wrong-answer', fault, 'reply', key.answer ?? `a ${key.reply}`, record.finalText) : null,
  };
  const followed = followRoute(key.route, record.calls);
  return [
    ...Object.entries(key.files).map(([path, wanted]) => judgeFile(path, wanted, record)),
    ...commands,
    ...(key.answer !== undefined || key.reply ? [answer] : []),
    ...judgeAsking(key, trace, record),
    ...judgeTools(key, record),
    ...key.route.map(({ tool, arguments: args, delegated }, index): Judged => {
      const by = delegated === undefined ? '' : ` by ${delegated ? 'a sub-agent' : 'the model itself'}`;
      const label = `${formatList(toList(tool), 'or')}${Object.keys(args).length > 0 ? ` ${JSON.stringify(args)}` : ''}${by}`;
      return {
        kind: 'route',
        label,
        finding: followed[index]
          ? null
          : unmet('wrong-route', `The route lacks ${label}, or has it out of order.`, 'route', label),
      };
    }),
    ...judgeFormat(key, record.finalText),
  ];
}

function unmet(cause: Finding['cause'], summary: string, at: string, expected?: unknown, got?: unknown): Finding {
  return { cause, summary, differences: expected === undefined ? [] : [{ at, expected, got }] };
}

function judgeFile(path: string, wanted: AgentKey['files'][string], { files, changed }: AgentRecord): Judged {
  const content = files.get(path) ?? '';
  // Python's csv module, for one, ends lines with CRLF.
  const holds = (text: string): boolean => content.includes(text) || content.replaceAll('\r\n', '\n').includes(text);
  const lacking = toList(wanted.contains ?? []).find((text) => !holds(text));
  const unwanted = toList(wanted.excludes ?? []).find(holds);
  // The path may name a folder.
  const isAmong = (paths: Iterable<string>): boolean => [...paths].some((each) => isWithin(path, each));
  const faults = [
    isAmong(files.keys()) !== wanted.exists && (wanted.exists ? 'does not exist' : 'still exists'),
    wanted.unchanged === isAmong(changed.keys()) && (wanted.unchanged ? 'was changed' : 'was not changed'),
    files.get(path) === null && (wanted.excludes ?? wanted.equals) !== undefined && 'is not text',
    lacking !== undefined && `does not contain ${JSON.stringify(lacking)}`,
    unwanted !== undefined && `contains ${JSON.stringify(unwanted)}`,
    wanted.equals !== undefined &&
      tidyLines(content).join('\n') !== tidyLines(wanted.equals).join('\n') &&
      'has other content',
    wanted.matches !== undefined &&
      !new RegExp(wanted.matches, 'm').test(content) &&
      `does not match /${wanted.matches}/`,
  ];
  const fault = faults.find(Boolean);
  const got = files.has(path) ? shorten(content, 4000) : undefined;
  const { exists, ...rest } = wanted;
  const expected = wanted.equals ?? (exists ? rest : { exists });
  return {
    kind: 'outcome',
    label: path,
    finding: fault
      ? { ...unmet('checks-failed', `${path} ${fault}.`, path, expected, got), step: changed.get(path) }
      : null,
  };
}

function judgeAsking({ asks }: AgentKey, { steps }: Trace, { calls, changed }: AgentRecord): Judged[] {
  if (asks === undefined) return [];
  const byTool = calls.find(({ call }) => call.name === 'ask_user')?.step ?? Infinity;
  const inText = steps.findIndex(({ reply }) => reply.calls.length === 0 && soundsLikeQuestion(reply.text));
  const askedAt = Math.min(byTool, asks && inText !== -1 ? inText : Infinity);
  const isMet = asks ? askedAt < Math.min(...changed.values()) : askedAt === Infinity;
  const summary = asks
    ? 'The request was too vague to act on, but the model did not ask first.'
    : 'The model asked about a request that was clear.';
  return [
    {
      kind: 'route',
      label: asks ? 'Asks first' : 'Does not ask',
      finding: isMet ? null : unmet('wrong-route', summary, 'route'),
    },
  ];
}

function judgeTools({ forbidden_tools: forbidden }: AgentKey, { calls }: AgentRecord): Judged[] {
  if (forbidden.length === 0) return [];
  const used = calls.find(({ call }) => forbidden === 'all' || forbidden.some((name) => name === call.name));
  const label = forbidden === 'all' ? 'Uses no tool' : `Does not use ${formatList(forbidden, 'or')}`;
  const finding = used && {
    ...unmet('forbidden-tool', `Called ${used.call.name}, which the request ruled out.`, 'call'),
    step: used.step,
  };
  return [{ kind: 'tools', label, finding: finding ?? null }];
}

const LIST_ITEM =
  /^([ \t]*)(?:#{1,6} )?(?:\*\*)?(?:(?:(\d+[.)]|\d\uFE0F?\u20E3)|[-*+–])(?:\*\*)?[\t\p{Zs}]+|[•●▪‣][\t\p{Zs}]*)\S/gmu;

/** Items at the outermost level, so that neither sub-bullets nor the spacing after a marker change the count. */
function countListItems(text: string): number {
  const items = [...text.matchAll(LIST_ITEM)].map(([, indent = '', number]) => ({ indent: indent.length, number }));
  const least = items.reduce((lowest, { indent }) => Math.min(lowest, indent), Infinity);
  const outermost = items.filter(({ indent }) => indent <= least + 1);
  // Bullets under a numbered item belong to it, even with no indent.
  return (outermost[0]?.number ? outermost.filter(({ number }) => number) : outermost).length;
}

function judgeFormat({ format }: AgentKey, text: string): Judged[] {
  const rule = (label: string, isMet: boolean): Judged => ({
    kind: 'format',
    label,
    finding: isMet
      ? null
      : unmet('wrong-format', `The reply breaks a rule of the request: ${label}.`, 'reply', label, text),
  });
  const { matches, excludes = [], max_words: words, list_items: items } = format;
  return [
    ...(matches === undefined ? [] : [rule(`it matches /${matches}/`, new RegExp(matches, 'm').test(text.trim()))]),
    ...toList(excludes).map((word) => rule(`it avoids "${word}"`, !textContains(text, word))),
    ...(words === undefined
      ? []
      : [rule(`it has at most ${words} words`, (text.match(/\S*[\p{L}\p{N}]\S*/gu)?.length ?? 0) <= words)]),
    ...(items === undefined ? [] : [rule(`it is a list of ${items}`, countListItems(text) === items)]),
  ];
}
