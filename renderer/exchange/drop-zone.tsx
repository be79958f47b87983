import { type ReactNode, useEffect, useState } from 'react';
import { filesOf, useImport } from './dropped.ts';
import { ImportDialog } from './import-dialog.tsx';

/** Takes files and folders that are dropped anywhere on the window. */
export function DropZone(): ReactNode {
  const { files } = useImport();
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const onDrag = (event: DragEvent): void => {
      const { type, dataTransfer, relatedTarget } = event;
      if (!dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      setOver(type === 'dragover' || (type === 'dragleave' && relatedTarget !== null));
      if (type === 'drop') void filesOf(dataTransfer).then((dropped) => useImport.setState({ files: dropped }));
    };
    for (const type of ['dragover', 'dragleave', 'drop'] as const)
      addEventListener(type, onDrag, { signal: listening.signal });
    return () => listening.abort();
  }, []);
  return (
    <>
      {isOver && (
        <div className="pointer-events-none fixed inset-3 z-50 grid place-items-center rounded-xl border-2 border-dashed border-accent bg-page/90 text-lg font-semibold">
          Drop Inspect AI logs, bundles or CSV files to import them
        </div>
      )}
      {files && <ImportDialog files={files} onClose={() => useImport.setState({ files: null })} />}
    </>
  );
}
