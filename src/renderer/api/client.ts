import { createORPCClient } from '@orpc/client';
import type { InferRouterInputs, InferRouterOutputs, RouterClient } from '@orpc/server';
import { createTanstackQueryUtils } from '@orpc/tanstack-query';
import { MutationCache, QueryClient } from '@tanstack/react-query';
import type { Router } from '../../main/app/router.ts';
import { toast } from '../components/toast.tsx';
import { holdPressed } from '../lib/double-clicks.ts';
import { errorData, errorText } from './errors.ts';
import { staleAreas } from './stale-areas.ts';
import { connection, link } from './transport.ts';

export type Inputs = InferRouterInputs<Router>;
export type Outputs = InferRouterOutputs<Router>;

/** Calls a procedure. */
export const client: RouterClient<Router> = createORPCClient(link);

/** Gives the options of `useQuery`, `useInfiniteQuery` and `useMutation` for a procedure. */
export const api = createTanstackQueryUtils(client);

export function showError(error: unknown): void {
  // The user's own Cancel ends the request that waited for the scan, and is no failure.
  toast(errorText(error), { failed: errorData(error)?.code !== 'scan-cancelled' });
}

export const queryClient = new QueryClient({
  defaultOptions: {
    // The app is on this computer, so being offline changes nothing; and its change feed says when data is stale.
    queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false },
    mutations: { networkMode: 'always' },
  },
  mutationCache: new MutationCache({
    onSuccess: () => void refresh(),
    onError(error, _input, _result, mutation) {
      if (!mutation.meta?.showsOwnError) showError(error);
    },
  }),
});

export async function refreshAreas(...areas: (keyof Router)[]): Promise<void> {
  await Promise.all([...new Set(areas)].map((area) => queryClient.invalidateQueries({ queryKey: [[area]] })));
}

/** The app knows what a write changed, and says so through its feed. A lost connection is reported elsewhere. */
const refresh = (): Promise<void> => client.flushChanges().catch(() => undefined);

/** Does something on the user's word, with no state to show: a failure becomes a toast, and the screen is refreshed. */
export function perform(work: () => Promise<unknown>): void {
  holdPressed(work().then(refresh, showError));
}

async function followChanges(): Promise<void> {
  for await (const topics of await client.changes()) void refreshAreas(...staleAreas(topics));
}

/** Keeps every query current: with the app's changes, after a lost connection, and after work in another program. */
export function keepQueriesFresh(): void {
  let missedChanges = false;
  function follow(): void {
    if (connection.get() !== 'open') {
      missedChanges = true;
      return;
    }
    // It ends only with the connection, which the window reports by itself.
    followChanges().catch(() => undefined);
    if (missedChanges) void queryClient.invalidateQueries();
  }
  if (connection.get() === 'open') follow();
  connection.subscribe(follow);
  addEventListener('focus', () => void refreshAreas('files', 'preflight'));
}
