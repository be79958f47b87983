import { statSync } from 'node:fs';
import { basename, dirname, extname, resolve } from 'node:path';
import { type BakeoffFile, bakeoffFileSchema, type Entry, nameUnder } from '#shared/bakeoff-file';
import { type Located, readYaml } from '../files/documents.ts';
import { suggest } from '../files/suggest.ts';
import { type Problem, refuse } from '../files/validate.ts';
import { resolveUserPath } from '../paths.ts';
import { RESERVED_FLAGS } from '../serving/llama-arguments.ts';
import { swapProblem } from '../serving/swap/check-entry.ts';
import { simulatedProfiles } from '../simulation/profiles.ts';
import { type LoadedSuite, loadSuites } from '../suites/load-suite.ts';
import { repeatedNames } from '../suites/structure.ts';
import { commandProblems } from './own-agent.ts';

const MAX_TRIALS = 10_000_000;
const KINDS = ['gguf', 'url', 'simulated'] as const;
const OWN_FIELDS = ['messages', 'tools', 'model', 'seed', 'stream', 'max_tokens', 'n'];

/** A bakeoff file, checked, with everything that it names loaded. */
export interface Plan extends Pick<BakeoffFile, 'runs' | 'concurrency' | 'context' | 'weighting' | 'qualification'> {
  name: string;
  entries: Entry[];
  suites: LoadedSuite[];
}

export function readPlan(path: string): Plan {
  const file = resolve(path);
  return planOf(readYaml(file, bakeoffFileSchema), dirname(file), basename(file, extname(file)));
}

/** Finds every mistake that can be found before a model loads. Paths start from `base`. */
export function planOf({ value: file, locate }: Located<BakeoffFile>, base: string, defaultName: string): Plan {
  const entries = file.contestants.map((contestant): Entry => ({
    ...contestant,
    gguf: contestant.gguf && resolveUserPath(base, contestant.gguf),
    llama_swap: contestant.llama_swap && resolveUserPath(base, contestant.llama_swap),
    url: contestant.url && (apiRoot(contestant.url) ?? contestant.url),
    sampling: { ...file.sampling, ...contestant.sampling },
    limits: file.limits,
    base,
  }));
  const profiles = Object.entries(file.profiles);
  const crossed = entries.flatMap((entry) =>
    profiles.length === 0
      ? entry
      : profiles.map(([profile, harness]) => ({
          ...entry,
          name: nameUnder(entry.name, profile),
          profile,
          harness: { ...entry.harness, ...harness },
        })),
  );
  const suites = file.suites.flatMap((reference, index) => loadSuites(reference, base, locate(['suites', index])));
  const domains = [...new Set(suites.map(({ suite }) => suite.domain))];
  const trials = file.runs * crossed.length * suites.reduce((sum, { suite }) => sum + suite.cases.length, 0);
  const problems: Problem[] = [
    ...repeatedNames(
      entries.map(({ name }) => name),
      (index) => ['contestants', index, 'name'],
    ),
    ...repeatedNames(
      suites.map(({ suite }) => suite.name),
      (index) => ['suites', index],
    ),
    ...entries.flatMap((entry, index) =>
      entryProblems(entry).map(([key, message]) => ({ path: ['contestants', index, ...(key ? [key] : [])], message })),
    ),
    ...crossed.flatMap((entry, index) => {
      const isOwn = entry.profile === undefined || !file.profiles[entry.profile];
      const path = isOwn
        ? ['contestants', Math.floor(index / (profiles.length || 1)), 'harness']
        : ['profiles', entry.profile ?? ''];
      return commandProblems(entry, suites).map((message) => ({ path, message }));
    }),
    ...Object.keys(typeof file.weighting === 'string' ? {} : file.weighting)
      .filter((domain) => !domains.includes(domain))
      .map((domain) => ({
        path: ['weighting', domain],
        message: `No suite has this domain. ${suggest(domain, domains)}`,
      })),
    ...(trials > MAX_TRIALS
      ? [{ path: ['runs'], message: `That makes ${trials} trials, over the limit of ${MAX_TRIALS}.` }]
      : []),
  ];
  if (problems.length > 0) refuse(problems, locate);
  const { runs, concurrency, context, weighting } = file;
  return { name: file.name ?? defaultName, runs, concurrency, context, weighting, entries: crossed, suites };
}

function entryProblems(entry: Entry): [key: keyof Entry | null, message: string][] {
  const { gguf, url, simulated, args, api_key_env: keyVariable } = entry;
  const problems: [keyof Entry | null, string][] = [];
  const check = (isWrong: unknown, key: keyof Entry | null, message: string): void => {
    if (isWrong) problems.push([key, message]);
  };
  check(
    KINDS.filter((kind) => entry[kind] || (kind === 'url' && entry.llama_swap)).length !== 1,
    null,
    'Give exactly one of `gguf` (a model file), `url` (a server) and `llama_swap` (its config).',
  );
  const ofSwap = swapProblem(entry);
  check(ofSwap, 'llama_swap', ofSwap ?? '');
  check(
    gguf && !statSync(gguf, { throwIfNoEntry: false })?.isFile(),
    'gguf',
    `There is no file ${gguf}. Check the path.`,
  );
  check(
    url && !apiRoot(url),
    'url',
    'Write a plain address such as http://127.0.0.1:8080/v1. A key goes in a variable that `api_key_env` names.',
  );
  for (const key of ['model', 'api_key_env', 'host'] as const)
    check(gguf && entry[key], key, 'This is only for a `url` contestant. Remove it.');
  check(!gguf && args.length > 0, 'args', 'Only a `gguf` contestant takes arguments. Remove them.');
  // What stands here by mistake is often the key itself, so it is quoted only if it looks like a name.
  const isName = /^[A-Z_][A-Z\d_]*$/.test(keyVariable ?? '');
  const unset = `${isName ? keyVariable : 'That variable'} is not set. Export the key in an environment variable, and write the variable's name here.`;
  check(keyVariable && !process.env[keyVariable], 'api_key_env', unset);
  for (const arg of args) {
    const flag = arg.split(/[= ]/)[0] ?? '';
    check(RESERVED_FLAGS.has(flag), 'args', `${flag} cannot be used. ${RESERVED_FLAGS.get(flag)}`);
    check(
      !RESERVED_FLAGS.has(flag) && /^--?[a-z][\w-]* /.test(arg),
      'args',
      `Make ${flag} and its value two items of the list.`,
    );
  }
  for (const field of OWN_FIELDS)
    check(field in entry.extra_body, 'extra_body', `Bakeoff sets \`${field}\` itself. Remove it.`);
  if (simulated) {
    const known = [...simulatedProfiles().keys()];
    check(!known.includes(simulated), 'simulated', `There is no such profile. ${suggest(simulated, known)}`);
  }
  return problems;
}

/** The address that `/chat/completions` hangs from, however it was pasted. Null if it is none, or could hold a secret. */
function apiRoot(written: string): string | null {
  const url = URL.parse(/^\w+:\/\//.test(written) ? written : `http://${written}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search) return null;
  return url.origin + (url.pathname.replace(/\/+$/, '').replace(/\/chat\/completions$/, '') || '/v1');
}
