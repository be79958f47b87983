import { useMutation, useQuery } from '@tanstack/react-query';
import { useRef, useState } from 'react';
import { sumBy } from '#shared/collections';
import type { ImportOptions, ImportProgress, ImportReport } from '#shared/imports';
import { api, client } from '../api.ts';
import { type DroppedFile, upload } from './dropped.ts';

interface Importing {
  start: (source: string | DroppedFile[], options: ImportOptions) => void;
  stop: () => void;
  /** Null unless it is under way. */
  progress: ImportProgress | null;
  error: Error | null;
}

export function useImporting(onDone: (report: ImportReport) => void): Importing {
  const [sent, setSent] = useState<number | null>(null);
  const sending = useRef<AbortController>(null);
  const { mutate, isPending, error } = useMutation({
    async mutationFn([source, options]: Parameters<Importing['start']>) {
      if (typeof source === 'string') return client.exchange.import.mutate({ from: { path: source }, options });
      sending.current = new AbortController();
      const { signal } = sending.current;
      const total = sumBy(source, ({ file }) => file.size) || 1;
      const id = await client.exchange.startUpload.mutate();
      try {
        await upload(id, source, signal, (bytes) => setSent(bytes / total)).finally(() => setSent(null));
        return await client.exchange.import.mutate({ from: { upload: id }, options });
      } finally {
        await client.exchange.endUpload.mutate(id);
      }
    },
    onSuccess: onDone,
  });
  const { data: job } = useQuery(api.exchange.progress.queryOptions());
  const reading = (job?.state === 'running' && job.progress) || { doing: 'Reading', fraction: 0 };
  return {
    start: (...input) => isPending || mutate(input),
    stop() {
      sending.current?.abort();
      if (isPending) void client.exchange.stop.mutate();
    },
    progress: isPending ? (sent === null ? reading : { doing: 'Sending', fraction: sent }) : null,
    error,
  };
}
