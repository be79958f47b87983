import type { ReactNode } from 'react';
import { ErrorBoundary, type FallbackProps, getErrorMessage } from 'react-error-boundary';
import { useLocation, useSearch } from 'wouter';
import { Notice } from './notice.tsx';

/** Keeps a fault in drawing `children` from taking the rest of the window with it. Going elsewhere clears it. */
export function Boundary({ children }: { children: ReactNode }): ReactNode {
  const [path] = useLocation();
  return (
    <ErrorBoundary FallbackComponent={Fault} resetKeys={[path, useSearch()]}>
      {children}
    </ErrorBoundary>
  );
}

function Fault({ error, resetErrorBoundary }: FallbackProps): ReactNode {
  return (
    <Notice tone="problem" className="m-3 h-fit">
      <p>
        Bakeoff could not draw this part. Your data is unharmed.{' '}
        <button type="button" className="link" onClick={resetErrorBoundary}>
          Try again
        </button>
      </p>
      <p className="font-mono text-xs text-muted">{getErrorMessage(error)}</p>
    </Notice>
  );
}
