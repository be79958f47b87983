import type { ReactNode } from 'react';
import { useAddress } from '../common/addresses.ts';
import { Library } from './library.tsx';
import { SuitePage } from './suite-page.tsx';

export function SuitesScreen(): ReactNode {
  const source = useAddress().params.get('suite');
  return source ? <SuitePage key={source} source={source} /> : <Library />;
}
