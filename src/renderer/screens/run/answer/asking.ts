// The question in hand for each run. It lives outside the screen, so that the reply goes on while the user looks elsewhere.
import { map } from 'nanostores';
import { api, client, queryClient } from '../../../api/client.ts';

export interface Asking {
  /** What is in the box. */
  draft: string;
  pending?: { question: string; reply: string; cancel: () => void };
  error?: unknown;
}

export const askings = map<Record<string, Asking | undefined>>({});
export const notAsking: Asking = { draft: '' };

const stateOf = (id: string): Asking => askings.get()[id] ?? notAsking;

export const changeAsking = (id: string, changes: Partial<Asking>): void =>
  askings.setKey(id, { ...stateOf(id), ...changes });

/** A question that gets no reply goes back into the box. */
export async function ask(id: string): Promise<void> {
  const question = stateOf(id).draft.trim();
  if (!question || stateOf(id).pending) return;
  const controller = new AbortController();
  const { signal } = controller;
  let pending = { question, reply: '', cancel: () => controller.abort() };
  changeAsking(id, { draft: '', pending, error: undefined });
  let [isKept, error]: [boolean, unknown] = [false, undefined];
  try {
    for await (const { progress, report } of await client.answers.ask({ id, question }, { signal })) {
      if (progress) {
        pending = { ...pending, reply: (progress.isFirst ? '' : pending.reply) + progress.text };
        changeAsking(id, { pending });
        continue;
      }
      isKept = true;
      queryClient.setQueryData(api.answers.followUps.queryKey({ input: { id } }), (known = []) =>
        known.some(({ askedAt }) => askedAt === report.askedAt) ? known : [...known, report],
      );
    }
  } catch (thrown) {
    if (!signal.aborted) error = thrown;
  }
  const { draft } = stateOf(id);
  changeAsking(id, { pending: undefined, error, draft: isKept ? draft : `${question}\n${draft}`.trim() });
}
