import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Bakeoff } from '#shared/bakeoff';
import { api } from '../api.ts';
import { useAddress } from '../common/addresses.ts';
import { Button } from '../common/button.tsx';
import { EmptyState } from '../common/empty-state.tsx';
import { Select } from '../common/fields.tsx';
import { Toolbar } from '../common/page.tsx';
import { SearchInput } from '../common/search-input.tsx';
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
      <Toolbar>
        <Select
          aria-label="Contestant"
          className="max-w-md!"
          value={contestant?.name}
          options={contestants.map(({ name }) => name)}
          onChange={(name) => update({ contestant: name })}
        />
        <SearchInput label="Search the log" value={search} onChange={setSearch} />
        {lines?.length === limit && limit < MOST_LINES && (
          <Button onClick={() => setLimit(limit * 10)}>Load earlier lines</Button>
        )}
      </Toolbar>
      {shown?.length === 0 ? (
        <EmptyState title={search ? 'No line matches' : 'Nothing is logged yet'}>
          {search ? 'Try other words.' : "The log starts with this contestant's turn."}
        </EmptyState>
      ) : (
        <LogLines key={contestant?.id} lines={shown ?? []} />
      )}
    </>
  );
}
