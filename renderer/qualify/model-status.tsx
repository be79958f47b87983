import { useMutation, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { formatDate } from '#shared/format';
import { modelStatusSchema, type StatusEntry } from '#shared/qualification/candidate';
import { api } from '../api.ts';
import { bakeoffHref, useAddress } from '../common/addresses.ts';
import { Badge } from '../common/badge.tsx';
import { Button } from '../common/button.tsx';
import { Field, Select, TextInput } from '../common/fields.tsx';
import { ErrorNotice } from '../common/notice.tsx';
import { Section } from '../common/page.tsx';

/** Newest first. */
function useHistory(model: string | null): StatusEntry[] {
  return useQuery(api.qualification.statuses.queryOptions()).data?.filter((entry) => entry.model === model) ?? [];
}

export function StatusBadge({ model }: { model: string | null }): ReactNode {
  const status = useHistory(model)[0]?.status ?? 'undecided';
  return status !== 'undecided' && <Badge tone={status === 'rejected' ? 'warning' : 'accent'}>{status}</Badge>;
}

/** The one place where a model gets its status: from a person, beside the results that inform it. */
export function ModelStatus({ model }: { model: string }): ReactNode {
  const history = useHistory(model);
  const { data: results = [] } = useQuery(api.qualification.results.queryOptions());
  const [status, setStatus] = useState<StatusEntry['status']>();
  const [note, setNote] = useState<string>();
  const save = useMutation(api.qualification.setStatus.mutationOptions({ onSuccess: () => setNote(undefined) }));
  return (
    <div className="space-y-2">
      <ul className="empty:hidden">
        {results
          .filter((each) => each.model === model)
          .map(({ id, name, createdAt, result }) => (
            <li key={`${id} ${name}`} className="verbatim">
              <span className="text-muted">{formatDate(createdAt)}</span>{' '}
              <Link className="link" href={bakeoffHref(id, 'results', { candidate: name })}>
                {name}: {result}
              </Link>
            </li>
          ))}
      </ul>
      <form
        className="flex items-end gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          if (status && note?.trim()) save.mutate({ model, status, note });
        }}
      >
        <Field label="Status">
          <Select required none="Choose" options={modelStatusSchema.options} value={status} onChange={setStatus} />
        </Field>
        <Field label="Note" className="flex-1">
          <TextInput required placeholder="Why, and for what use" value={note} onChange={setNote} />
        </Field>
        <Button type="submit" disabled={save.isPending}>
          Record
        </Button>
      </form>
      <ErrorNotice error={save.error} />
      <ul aria-label="Recorded statuses" className="empty:hidden">
        {history.map((entry, index) => (
          <li key={entry.at} className={index > 0 ? 'verbatim text-muted' : 'verbatim'}>
            <span className="text-muted">{formatDate(entry.at)}</span> <b className="font-medium">{entry.status}</b>:{' '}
            {entry.note}
          </li>
        ))}
      </ul>
    </div>
  );
}

/** Models with a qualification or a status that the table does not list, such as an endpoint's. */
export function OtherModels({ listed }: { listed: readonly (string | null)[] }): ReactNode {
  const { params } = useAddress();
  const { data: results = [] } = useQuery(api.qualification.results.queryOptions());
  const { data: statuses = [] } = useQuery(api.qualification.statuses.queryOptions());
  const others = [...new Set([...results, ...statuses].map(({ model }) => model))].filter(
    (key) => !listed.includes(key),
  );
  if (others.length === 0) return null;
  return (
    <Section
      title="Other models"
      hint="Endpoints, and files outside these folders, that were entered for qualification."
    >
      <div className="card divide-y">
        {others.map((model) => (
          <details key={model} open={params.get('open') === model}>
            <summary className="flex items-center gap-2 px-3 py-2 hover:bg-panel">
              <span className="shrink-0 font-medium">{results.findLast((each) => each.model === model)?.name}</span>
              <span className="truncate text-xs text-muted">{model}</span>
              <StatusBadge model={model} />
            </summary>
            <div className="bg-panel p-3">
              <ModelStatus model={model} />
            </div>
          </details>
        ))}
      </div>
    </Section>
  );
}
