import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { z } from 'zod';
import { followChanges, queryClient } from './api.ts';
import { App } from './app.tsx';
import { followTheme } from './shell/theme.ts';
import './styles.css';

// The content security policy forbids the code generation that zod would try.
z.config({ jitless: true });

// The token has become a cookie, and should not linger where it could be copied or bookmarked.
const address = new URL(location.href);
address.searchParams.delete('token');
history.replaceState(null, '', address);

followTheme();
followChanges();
// A fault that a boundary holds back is still a fault, and is reported as one.
createRoot(document.getElementById('root') ?? document.body, { onCaughtError: (error) => reportError(error) }).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
