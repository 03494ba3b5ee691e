import './styles/base.css';
import './locales/i18n.ts';
import { QueryClientProvider } from '@tanstack/react-query';
import { Tooltip } from 'radix-ui';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { config as configureZod } from 'zod/v4/core';
import { keepQueriesFresh, queryClient } from './api/client.ts';
import { ErrorBoundary } from './components/states.tsx';
import { listenForShortcuts } from './lib/commands.ts';
import { ignoreStrayClicks } from './lib/double-clicks.ts';
import { Shell } from './shell/shell.tsx';
import { obeyDesktop, welcomeIfNew } from './shell/start-up.ts';

// Zod would otherwise try `new Function`, which the content security policy reports as a violation.
configureZod({ jitless: true });

keepQueriesFresh();
listenForShortcuts();
ignoreStrayClicks();
obeyDesktop();
// If this fails, so does the library screen, which says why.
welcomeIfNew().catch(() => undefined);

createRoot(document.getElementById('root') ?? document.body).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <Tooltip.Provider delayDuration={500} disableHoverableContent>
        <ErrorBoundary>
          <Shell />
        </ErrorBoundary>
      </Tooltip.Provider>
    </QueryClientProvider>
  </StrictMode>,
);
