import { useMutation } from '@tanstack/react-query';
import { Import } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { api } from '../api.ts';
import { bakeoffHref } from '../common/addresses.ts';
import { Button } from '../common/button.tsx';
import { PathDialog } from '../common/path-dialog.tsx';

export function ImportButton(): ReactNode {
  const [, navigate] = useLocation();
  const [isOpen, setOpen] = useState(false);
  const bring = useMutation(
    api.results.import.mutationOptions({ onSuccess: ([id]) => navigate(id ? bakeoffHref(id) : '/') }),
  );
  return (
    <>
      <Button icon={Import} onClick={() => setOpen(true)}>
        Import results
      </Button>
      {isOpen && (
        <PathDialog
          title="Import results"
          action={bring.isPending ? 'Importing…' : 'Import'}
          extensions={['.csv', '.tsv']}
          error={bring.error}
          onSubmit={(path) => bring.isPending || bring.mutate({ path })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
