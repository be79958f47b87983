import { useMutation, useQuery } from '@tanstack/react-query';
import type { inferOutput } from '@trpc/tanstack-react-query';
import { FilePlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { referenceOf } from '#shared/suite-reference';
import { api, STILL } from '../api.ts';
import { Button } from '../common/button.tsx';
import { Loaded } from '../common/loaded.tsx';
import { Section } from '../common/page.tsx';
import { PathDialog } from '../common/path-dialog.tsx';
import { SUITE_PATH_HINT } from '../suites/path-hint.ts';
import { type SuiteChoice, SuiteGroup } from './suite-group.tsx';

export function SuitesSection({
  suites,
  onChange,
}: {
  suites: string[];
  onChange: (suites: string[]) => void;
}): ReactNode {
  const library = useQuery(api.suites.library.queryOptions(undefined, STILL));
  const known = library.data?.filter(({ about }) => about) ?? [];
  const { data: batteries = [] } = useQuery(api.suites.batteries.queryOptions(undefined, STILL));
  const [isAdding, setAdding] = useState(false);
  // A clone has several tiers, and each stays on offer while it is not ticked.
  const [offered, setOffered] = useState<string[]>([]);
  const choiceOf = (source: string): SuiteChoice =>
    describeChoice(
      source,
      known.find((suite) => suite.source === source),
    );
  const others = [...new Set([...known.map(({ source }) => source), ...offered, ...suites])].filter(
    (source) => !batteries.some((battery) => battery.suites.includes(source)),
  );
  const groups = others.length > 0 ? [...batteries, { name: 'other', suites: others }] : batteries;
  const pick = (sources: string[], isPicked: boolean): void =>
    onChange(isPicked ? [...new Set([...suites, ...sources])] : suites.filter((each) => !sources.includes(each)));
  const add = useMutation(
    api.suites.foreignAt.mutationOptions({
      onSuccess: (found, { path }) => {
        pick([found[0] ?? path], true);
        setOffered([...offered, ...found]);
        setAdding(false);
      },
    }),
  );
  return (
    <Section title="Suites" hint="The jobs to test them on. Code and agent suites need the sandbox.">
      <Loaded query={library}>
        {() =>
          batteries.length > 0 &&
          groups.map(({ name, suites: members }) => (
            <SuiteGroup key={name} name={name} choices={members.map(choiceOf)} picked={suites} onPick={pick} />
          ))
        }
      </Loaded>
      <Button icon={FilePlus} onClick={() => setAdding(true)}>
        Add your own suite
      </Button>
      {isAdding && (
        <PathDialog
          title="Add a suite"
          hint={SUITE_PATH_HINT}
          action="Add"
          extensions={['.yaml', '.yml', '.json', '.ndjson']}
          onClose={() => setAdding(false)}
          onSubmit={(path) => add.mutate({ path })}
          error={add.error}
        />
      )}
    </Section>
  );
}

/** `listing` is missing for a path that has only just been typed. */
function describeChoice(source: string, listing?: inferOutput<typeof api.suites.library>[number]): SuiteChoice {
  const reference = referenceOf(source);
  const { name = source, description, cases } = listing?.about ?? {};
  if (typeof reference === 'string') {
    const title = listing?.origin === 'copy' ? `${name} (copy)` : name;
    return { source, title, description: description || (listing ? source : 'Your own suite'), cases };
  }
  const part = ('tier' in reference && reference.tier) || reference.path.split(/[/\\]/).at(-1);
  return { source, title: `${reference.format}: ${part}`, description: reference.path, cases };
}
