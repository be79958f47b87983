import { useMutation, useQuery } from '@tanstack/react-query';
import type { inferOutput } from '@trpc/tanstack-react-query';
import { Plus, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { formatCount } from '#shared/format';
import { suiteKinds } from '#shared/suite/browsing';
import { api, STILL } from '../api.ts';
import { Badge } from '../common/badge.tsx';
import { Button } from '../common/button.tsx';
import { Field, Select } from '../common/fields.tsx';
import { Loaded } from '../common/loaded.tsx';
import { PageBody, PageHeader, Section } from '../common/page.tsx';
import { PathDialog } from '../common/path-dialog.tsx';
import { suiteHref } from './address.ts';
import { FromCommitDialog } from './from-commit.tsx';
import { FromHomeDialog } from './from-home.tsx';
import { SUITE_PATH_HINT } from './path-hint.ts';
import { refreshSuites } from './refresh.ts';

type Listing = inferOutput<typeof api.suites.library>[number];

const EXTENSIONS = ['.yaml', '.yml'];
const KINDS = {
  'tool-call': 'the model calls your tools, or answers',
  code: 'its Python is run against checks',
  agent: 'it works in a folder of files',
};

export function Library(): ReactNode {
  const query = useQuery(api.suites.library.queryOptions(undefined, STILL));
  const [, navigate] = useLocation();
  const [dialog, setDialog] = useState<'add' | 'create' | 'home' | 'commit' | null>(null);
  const [kind, setKind] = useState<(typeof suiteKinds)[number]>();
  const onSuccess = (source: string): void => {
    void refreshSuites();
    navigate(suiteHref(source));
  };
  const add = useMutation(api.suites.add.mutationOptions({ onSuccess }));
  const create = useMutation(api.suites.create.mutationOptions({ onSuccess }));
  const shared = { extensions: EXTENSIONS, onClose: () => setDialog(null) };
  return (
    <>
      <PageHeader title="Suites">
        <Button onClick={() => setDialog('home')}>From Home Assistant</Button>
        <Button onClick={() => setDialog('commit')}>From a past fix</Button>
        <Button onClick={() => setDialog('add')}>Add by path</Button>
        <Button variant="primary" icon={Plus} onClick={() => setDialog('create')}>
          New suite
        </Button>
      </PageHeader>
      <Loaded query={query}>
        {(suites) => (
          <PageBody>
            <Section
              title="Your suites"
              hint="Those that your bakeoffs have run, your copies of built-in ones, and any that you add."
            >
              <SuiteTable suites={suites.filter(({ origin }) => origin !== 'built-in')} />
            </Section>
            <Section title="Built in" hint="Editing one makes a copy in the data folder.">
              <SuiteTable suites={suites.filter(({ origin }) => origin === 'built-in')} />
            </Section>
          </PageBody>
        )}
      </Loaded>
      {dialog === 'home' && <FromHomeDialog onClose={shared.onClose} />}
      {dialog === 'commit' && <FromCommitDialog onClose={shared.onClose} />}
      {dialog === 'add' && (
        <PathDialog
          {...shared}
          extensions={[...EXTENSIONS, '.json', '.ndjson']}
          title="Add a suite"
          hint={SUITE_PATH_HINT}
          action="Add"
          error={add.error}
          onSubmit={(path) => add.mutate({ path })}
        />
      )}
      {dialog === 'create' && (
        <PathDialog
          {...shared}
          title="New suite"
          hint="It starts with a few cases that work, for you to replace with your own."
          action="Create"
          initial="~/my-suite.yaml"
          error={create.error}
          onSubmit={(path) => create.mutate({ path, kind: kind ?? 'tool-call' })}
        >
          <Field label="Kind">
            <Select
              labelOf={(each) => `${each}: ${KINDS[each]}`}
              options={suiteKinds}
              value={kind ?? 'tool-call'}
              onChange={setKind}
            />
          </Field>
        </PathDialog>
      )}
    </>
  );
}

function SuiteTable({ suites }: { suites: Listing[] }): ReactNode {
  const forget = useMutation(api.suites.forget.mutationOptions({ onSuccess: refreshSuites }));
  if (suites.length === 0)
    return (
      <p className="card p-4 text-muted">
        None yet. “New suite” writes one that works, for you to fill with your agent’s jobs.
      </p>
    );
  return (
    <div className="card">
      <table className="data-table table-fixed">
        <thead>
          <tr>
            <th className="w-56">Suite</th>
            <th className="w-24">Kind</th>
            <th className="w-16 text-right">Cases</th>
            <th>About</th>
          </tr>
        </thead>
        <tbody>
          {suites.map(({ source, origin, about, error }) => (
            <tr key={source} className="align-top">
              <th className="break-words whitespace-normal">
                <Link href={suiteHref(source)} className="link">
                  {about?.name ?? source.split(/[/\\]/).at(-1)}
                </Link>{' '}
                {origin === 'copy' && <Badge>copy</Badge>}
                {error && <Badge tone="warning">does not load</Badge>}
              </th>
              <td className="text-muted">{about?.kind}</td>
              <td className="text-right">{about && formatCount(about.cases)}</td>
              <td className="text-muted">
                {origin === 'added' && (
                  <Button
                    variant="quiet"
                    icon={X}
                    className="float-right -my-1.5"
                    aria-label={`Stop listing ${source}`}
                    title="Stop listing it. The file stays."
                    onClick={() => forget.mutate({ source })}
                  />
                )}
                <p className="verbatim line-clamp-2">{error ?? about?.description}</p>
                {origin !== 'built-in' && <p className="truncate text-xs">{source}</p>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
