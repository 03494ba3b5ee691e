// What the user has changed for the next run of a chain. It outlasts a visit to the settings, and a reload.
import { useState } from 'react';
import type { Inputs } from '../../api/client.ts';

export type RunForm = Omit<Extract<Inputs['preflight']['check'], { chain: string }>, 'chain'>;

const keyFor = (chainId: string): string => `run-options ${chainId}`;

export function forgetOptions(chainId: string): void {
  sessionStorage.removeItem(keyFor(chainId));
}

function keep(chainId: string, options: RunForm): void {
  // An upload cannot be written down, and "run anyway" is said afresh each time.
  const lasting = { ...options, files: options.files?.filter((file) => 'path' in file), force: undefined };
  try {
    sessionStorage.setItem(keyFor(chainId), JSON.stringify(lasting));
  } catch {
    // A task too long to store still serves for this visit.
    forgetOptions(chainId);
  }
}

export function useRunOptions(chainId: string): {
  options: RunForm;
  change: (changes: RunForm) => void;
  reset: () => void;
} {
  const [options, setOptions] = useState(
    () => JSON.parse(sessionStorage.getItem(keyFor(chainId)) ?? '{}') as RunForm,
  );
  function change(changes: RunForm): void {
    const next = { ...options, ...changes };
    setOptions(next);
    keep(chainId, next);
  }
  function reset(): void {
    setOptions({});
    forgetOptions(chainId);
  }
  return { options, change, reset };
}
