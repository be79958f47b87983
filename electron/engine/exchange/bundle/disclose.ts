import type { Bakeoff } from '#shared/bakeoff';
import type { Entry } from '#shared/bakeoff-file';
import { isJsonObject } from '#shared/json';
import type { Suite } from '#shared/suite';
import { InputError } from '../../errors.ts';
import { fingerprint } from '../../hash.ts';
import { readBakeoff } from '../../store/bakeoffs.ts';
import type { Store } from '../../store/store.ts';
import { readSuite } from '../../store/suites.ts';

type Fact = [label: string, value: string];

interface Disclosure {
  parts: { subject: string; facts: Fact[] }[];
  /** Names all that would run, so that nothing else can be confirmed in its place. */
  digest: string;
}

/** What running or rescoring a bakeoff would do on this machine. Finding out touches none of it. */
export function disclose(store: Store, { contestants, suites }: Bakeoff): Disclosure {
  const entries = contestants.flatMap(({ name, entry }) => (entry ? { name, entry } : []));
  const stored = suites.flatMap(({ id, name, source }) => {
    const suite = readSuite(store, id)?.suite;
    return suite ? { name, source, suite } : [];
  });
  return {
    parts: [
      ...entries.map(({ name, entry }) => ({ subject: `Contestant ${name}`, facts: entryFacts(entry) })),
      ...stored.map(({ name, source, suite }) => ({ subject: `Suite ${name}`, facts: suiteFacts(source, suite) })),
    ],
    digest: fingerprint([entries, stored]),
  };
}

export function confirmBakeoff(store: Store, id: string, digest: string): void {
  store.write(() => {
    if (disclose(store, readBakeoff(store, id)).digest !== digest)
      throw new InputError('This bakeoff has changed since it was shown, so nothing was allowed. Look at it again.');
    store.sql("UPDATE bakeoffs SET trust = 'confirmed' WHERE id = ? AND trust IS NOT NULL").run(id);
  });
}

function entryFacts(entry: Entry): Fact[] {
  const { gguf, llama_swap: swap, url, api_key_env: key, simulated, args, base, harness, extra_body: body } = entry;
  const { command, mounts, ...settings } = harness;
  return present([
    ['Simulates', simulated],
    ['Runs', gguf && `llama-server on ${gguf}`],
    ['Runs', swap && `the commands of the llama-swap config ${swap}`],
    ['Arguments', args.length > 0 && `${JSON.stringify(args)}, from the folder ${base}`],
    ['Runs', command && `the agent ${JSON.stringify(command)}, in the sandbox`],
    ['Reads', mounts?.join('\n')],
    ['Contacts', url],
    ['Reads the key', key && `in the variable ${key}`],
    ['Harness', Object.keys(settings).length > 0 && JSON.stringify(settings)],
    ['Also sends', Object.keys(body).length > 0 && JSON.stringify(body)],
  ]);
}

function suiteFacts(source: string, suite: Suite): Fact[] {
  if (suite.kind === 'harbor') {
    const each = (field: 'folder' | 'agent' | 'environment'): string =>
      [...new Set(suite.cases.flatMap((task) => task[field] ?? []))].join('\n');
    return present([
      ['Reads', source],
      ['Runs', "Harbor, outside Bakeoff's sandbox"],
      ['Tasks', each('folder')],
      ['Agent', each('agent')],
      ['Environment', each('environment')],
    ]);
  }
  return present([
    ['Reads', source],
    ['Runs', suite.kind !== 'tool-call' && "the model's programs and commands, in the sandbox"],
    ['Its own commands', suite.kind === 'agent' && [...new Set(commandsIn(suite.cases))].join('\n')],
  ]);
}

function commandsIn(part: unknown): string[] {
  if (Array.isArray(part)) return part.flatMap(commandsIn);
  if (!isJsonObject(part)) return [];
  return Object.entries(part).flatMap(([name, inner]) =>
    typeof inner === 'string' && /^(run|command|setup)$/.test(name) ? inner : commandsIn(inner),
  );
}

function present(facts: [string, string | false | undefined][]): Fact[] {
  return facts.flatMap(([label, value]): Fact[] => (value ? [[label, value]] : []));
}
