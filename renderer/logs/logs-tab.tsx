import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { api } from '../api.ts';
import { useAddress } from '../common/addresses.ts';
import { Button } from '../common/button.tsx';
import { EmptyState } from '../common/empty-state.tsx';
import { Select, TextInput } from '../common/fields.tsx';
import { LogLines } from './log-lines.tsx';

const FIRST_LINES = 1000;
const MOST_LINES = 100_000;

export function LogsTab({ bakeoff: { contestants } }: { bakeoff: Bakeoff }): ReactNode {
  const { params, update } = useAddress();
  const contestant = contestants.find(({ name }) => name === params.get('contestant')) ?? contestants[0];
  const [limit, setLimit] = useState(FIRST_LINES);
  const [search, setSearch] = useState<string>();
  const { data: lines } = useQuery(
    api.bakeoffs.log.queryOptions({ contestantId: contestant?.id ?? 0, limit }, { placeholderData: keepPreviousData }),
  );
  const shown = lines?.filter(({ text }) => !search || text.toLowerCase().includes(search.toLowerCase()));
  return (
    <>
      <div className="flex items-center gap-2 border-b px-6 py-2.5">
        <Select
          aria-label="Contestant"
          value={contestant?.name}
          options={contestants.map(({ name }) => name)}
          onChange={(name) => update({ contestant: name })}
        />
        <TextInput
          type="search"
          aria-label="Filter lines"
          placeholder="Filter lines"
          value={search}
          onChange={setSearch}
        />
        {lines?.length === limit && limit < MOST_LINES && (
          <Button onClick={() => setLimit(limit * 10)}>Load earlier lines</Button>
        )}
      </div>
      {shown?.length === 0 ? (
        <EmptyState title={search ? 'No line matches' : 'Nothing is logged yet'}>
          {search ? 'Change the filter.' : "The log starts with this contestant's turn."}
        </EmptyState>
      ) : (
        <LogLines key={contestant?.id} lines={shown ?? []} />
      )}
    </>
  );
}
