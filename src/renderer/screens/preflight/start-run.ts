import { useIsMutating } from '@tanstack/react-query';
import { client, queryClient, showError, type Inputs, type Outputs } from '../../api/client.ts';
import { askToNotify } from '../../lib/notify.ts';
import { navigate, paths } from '../../lib/route.ts';

export type PreflightReport = Outputs['preflight']['check'];
export type ChainRequest = Extract<Inputs['preflight']['check'], { chain: string }>;

/** One click: the saved task and files. It goes to the run, or to preflight if that has something new to say. */
export function startRun(chainId: string): void {
  const mutationKey = ['start', chainId];
  if (queryClient.isMutating({ mutationKey }) > 0) return;
  askToNotify();
  async function mutationFn(): Promise<void> {
    const start = await client.runs.start({ request: { chain: chainId } });
    navigate(start.started ? paths.run(start.id) : paths.preflight(chainId));
  }
  queryClient
    .getMutationCache()
    .build(queryClient, { mutationKey, mutationFn, meta: { showsOwnError: true } })
    .execute(undefined)
    .catch(showError);
}

export function useIsStarting(chainId: string): boolean {
  return useIsMutating({ mutationKey: ['start', chainId] }) > 0;
}
