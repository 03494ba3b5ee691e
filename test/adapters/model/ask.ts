import type { Connection } from '../../../src/main/adapters/model/http.ts';
import { createModelPort } from '../../../src/main/adapters/model/index.ts';
import type { Adaptable } from '../../../src/main/adapters/model/adaptable.ts';
import type { ModelError, ModelRequest } from '../../../src/main/engine/ports/model.ts';
import type { ReplyDelta } from '../../../src/main/log/chat.ts';
import { rawServer, type RawAnswer } from '../../support/raw-server.ts';

export const key = 'sk-test-0123456789abcdef';
export const settings = { model: 'm', temperature: 0.7, max_tokens: null };

export function portAt(baseUrl: string, connection: Partial<Connection> = {}) {
  const remembered: Adaptable[] = [];
  const deltas: ReplyDelta[] = [];
  const port = createModelPort(
    { baseUrl, key, env: {}, ...connection },
    { recall: () => remembered, remember: (_, refused) => remembered.push(...refused) },
  );
  const ask = (request: Partial<ModelRequest> = {}, signal = new AbortController().signal) =>
    port.complete(
      { settings, messages: [{ role: 'user', content: ['Hello'] }], ...request },
      { signal, onDelta: (piece) => deltas.push(piece) },
    );
  return {
    ask,
    remembered,
    shown: (part: keyof ReplyDelta) => deltas.map((piece) => piece[part] ?? '').join(''),
    failure: (request?: Partial<ModelRequest>) =>
      ask(request).then(
        () => Promise.reject(new Error('The request succeeded.')),
        (error: ModelError) => error,
      ),
  };
}

export async function modelThat(answer: RawAnswer) {
  const server = await rawServer(answer);
  return { ...server, ...portAt(server.url) };
}
