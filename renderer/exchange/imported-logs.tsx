import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { IMPORTED_NOTE, importedLogsTable } from '#shared/results/imported';
import { api } from '../api.ts';
import { Section } from '../common/page.tsx';
import type { SectionProps } from '../results/section.ts';
import { TableView } from '../results/table-view.tsx';

export function ImportedLogs({ bakeoff: { id } }: SectionProps): ReactNode {
  const { data: logs = [] } = useQuery(api.exchange.logs.queryOptions({ id }));
  if (logs.length === 0) return null;
  return (
    <Section title="Imported logs" hint={IMPORTED_NOTE}>
      <TableView bakeoffId={id} table={importedLogsTable(logs)} />
    </Section>
  );
}
