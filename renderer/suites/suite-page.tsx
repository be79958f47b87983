import { keepPreviousData, skipToken, useMutation, useQuery } from '@tanstack/react-query';
import type { inferOutput } from '@trpc/tanstack-react-query';
import { Plus, TriangleAlert } from 'lucide-react';
import { type ReactNode, useEffect, useMemo } from 'react';
import { Link } from 'wouter';
import { groupBy } from '#shared/collections';
import { formatDate, plural } from '#shared/format';
import { api, STILL } from '../api.ts';
import { useAddress, withParams } from '../common/addresses.ts';
import { Badge } from '../common/badge.tsx';
import { Button, LinkButton } from '../common/button.tsx';
import { Select } from '../common/fields.tsx';
import { NotYet } from '../common/loaded.tsx';
import { ErrorNotice, Notice } from '../common/notice.tsx';
import { OutcomeMark } from '../common/outcome.tsx';
import { PageHeader, Toolbar } from '../common/page.tsx';
import { SearchInput } from '../common/search-input.tsx';
import { useKeys } from '../common/use-keys.ts';
import { suiteHref } from './address.ts';
import { CaseEditor } from './case-editor.tsx';
import { CaseList } from './case-list.tsx';
import { CaseRecord } from './case-record.tsx';
import { orderNames, ordered } from './orders.ts';
import { RescoreNotice } from './rescore-notice.tsx';
import { SuiteAbout } from './suite-about.tsx';

export type SuiteInfo = inferOutput<typeof api.suites.get>;

export function SuitePage({ source }: { source: string }): ReactNode {
  const { data, error } = useQuery(api.suites.get.queryOptions({ source }, STILL));
  if (!error) return data ? <Browser suite={data} /> : <NotYet error={null} />;
  return (
    <>
      <PageHeader title="This suite does not load" />
      <ErrorNotice error={error} className="mx-6" />
      <p className="px-6 py-3 text-muted">Correct the file. It is read again when you come back to this window.</p>
    </>
  );
}

function Browser({ suite }: { suite: SuiteInfo }): ReactNode {
  const { source, name, kind, copy, isReadOnly } = suite;
  const { params, update } = useAddress();
  const [search, selected, isNew] = [params.get('search') ?? '', params.get('case'), params.has('new')];
  const order = orderNames.find((each) => each === params.get('order'));
  const { data: found } = useQuery(
    api.suites.cases.queryOptions({ source, search }, { ...STILL, placeholderData: keepPreviousData }),
  );
  const { data: uses = [] } = useQuery(api.suites.uses.queryOptions({ source }));
  const use = uses.find(({ bakeoff }) => bakeoff === params.get('bakeoff')) ?? uses[0];
  const { data: stats } = useQuery(api.suites.stats.queryOptions(use ? { bakeoff: use.bakeoff, name } : skipToken));
  const { data: checked } = useQuery(api.suites.findings.queryOptions({ source }));
  const { mutate: check } = useMutation(api.suites.check.mutationOptions());
  // The other kinds run programs, which is worth asking for.
  useEffect(() => {
    if (checked === null && kind === 'tool-call') check({ source });
  }, [checked, kind, source, check]);

  const rows = useMemo(() => {
    const [statsOf, findingsOf] = [new Map(stats), groupBy(checked?.progress ?? [], (finding) => finding.case)];
    return ordered(
      (found ?? []).map((row) => ({ ...row, stats: statsOf.get(row.id), findings: findingsOf.get(row.id) ?? [] })),
      order,
    );
  }, [found, stats, checked, order]);
  const row = rows.find(({ id }) => id === selected);

  const addCase = (): void => update({ new: 1, case: undefined });
  useKeys(isReadOnly ? {} : { n: addCase });

  return (
    <>
      <PageHeader
        title={name}
        beside={
          <>
            <Badge>{kind}</Badge>
            {isReadOnly && <Badge>read only</Badge>}
            <span className="truncate text-muted" title={suite.file}>
              {plural(suite.cases, 'case')} · {copy ? 'built in' : suite.file}
            </span>
          </>
        }
      >
        {kind === 'harbor' ? (
          <span className="text-muted">Only Harbor can check these tasks</span>
        ) : checked?.progress?.length === 0 ? (
          <OutcomeMark outcome="pass">Checked: sound</OutcomeMark>
        ) : checked?.progress ? (
          <Button icon={TriangleAlert} onClick={() => update({ order: 'Problems first' })}>
            Checked: {plural(checked.progress.length, 'problem')}
          </Button>
        ) : (
          <Button disabled={checked?.state === 'running'} onClick={() => check({ source })}>
            {checked?.state === 'running' ? 'Checking…' : 'Check every case'}
          </Button>
        )}
        {!isReadOnly && (
          <Button icon={Plus} onClick={addCase} hotkey="n">
            Add a case
          </Button>
        )}
        <LinkButton variant="primary" href={withParams('/new', { suite: source })}>
          Run it
        </LinkButton>
      </PageHeader>
      <div className="space-y-2 px-6 empty:hidden">
        <ErrorNotice error={checked?.error ? { message: checked.error } : null} />
        {copy?.exists && (
          <Notice>
            You have a copy of this suite.{' '}
            <Link className="link" href={suiteHref(copy.path, selected ? { case: selected } : {})}>
              Make your edits there
            </Link>
          </Notice>
        )}
        {use && !use.isCurrent && <RescoreNotice source={source} bakeoff={use.bakeoff} name={use.bakeoffName} />}
      </div>
      <Toolbar>
        <SearchInput label="Search the cases" value={search} onChange={(text) => update({ search: text })} />
        <Select
          aria-label="Order"
          none="As written"
          options={orderNames}
          value={order}
          onChange={(value) => update({ order: value })}
        />
        {use && (
          <label className="ml-auto flex min-w-0 items-center gap-2 whitespace-nowrap text-muted">
            Results from
            <select
              className="control max-w-72 text-ink"
              value={use.bakeoff}
              onChange={({ target }) => update({ bakeoff: target.value })}
            >
              {uses.map(({ bakeoff, bakeoffName, createdAt }) => (
                <option key={bakeoff} value={bakeoff}>
                  {bakeoffName}, {formatDate(createdAt)}
                </option>
              ))}
            </select>
          </label>
        )}
      </Toolbar>
      <div className="flex min-h-0 flex-1">
        {found && <CaseList rows={rows} selected={selected} />}
        {isNew || selected ? (
          <CaseEditor key={isNew ? '' : selected} suite={suite} id={isNew ? null : selected} bakeoff={use?.bakeoff}>
            {use && row && <CaseRecord row={row} suite={name} bakeoff={use.bakeoff} />}
            {row?.findings.map(({ place, message }) => (
              <Notice key={place + message} tone="warning">
                As saved: {message}
              </Notice>
            ))}
          </CaseEditor>
        ) : (
          <SuiteAbout suite={suite} />
        )}
      </div>
    </>
  );
}
