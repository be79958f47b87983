import { Import } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../common/button.tsx';
import { useImport } from './dropped.ts';

export function ImportButton(): ReactNode {
  return (
    <Button icon={Import} onClick={() => useImport.setState({ files: [] })}>
      Import results
    </Button>
  );
}
