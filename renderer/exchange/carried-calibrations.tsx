import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { formatCount, formatDate } from '#shared/format';
import { api } from '../api.ts';
import { Facts } from '../common/facts.tsx';

export function CarriedCalibrations({ contestantId }: { contestantId: number }): ReactNode {
  const { data: calibrations = [] } = useQuery(api.exchange.calibrations.queryOptions(contestantId));
  const lines = calibrations.map(
    ({ ceiling, basis, measuredAt }) =>
      `${formatCount(ceiling)} tokens on ${[basis.hardware, ...basis.flags].join(', ')}, measured ${formatDate(measuredAt)}`,
  );
  return lines.length > 0 && <Facts facts={[['Context ceiling', lines.join('\n')]]} />;
}
