import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface RawRequest {
  url: string;
  headers: IncomingHttpHeaders;
  body: any;
}

export type RawAnswer = (response: ServerResponse, request: RawRequest) => unknown;

/** A server on loopback that sends exactly what a test tells it to. It is closed when the test ends. */
export async function rawServer(answer: RawAnswer, server: Server = createServer()) {
  const requests: RawRequest[] = [];
  server.on('request', (incoming, response) => {
    void text(incoming).then((body) => {
      const request = {
        url: incoming.url!,
        headers: incoming.headers,
        body: /^[[{]/.test(body) ? JSON.parse(body) : body || undefined,
      };
      requests.push(request);
      return answer(response, request);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  return { server, port, requests, url: `http://127.0.0.1:${port}/v1` };
}

export const event = (data: object) => `data: ${JSON.stringify(data)}\n\n`;
export const delta = (fields: object) => event({ choices: [{ delta: fields }] });
export const finish = (reason = 'stop') => event({ choices: [{ delta: {}, finish_reason: reason }] });
export const usage = (prompt_tokens: number, completion_tokens: number, rest = {}) =>
  event({ choices: [], usage: { prompt_tokens, completion_tokens, ...rest } });
export const done = 'data: [DONE]\n\n';

export const openStream = (response: ServerResponse) =>
  response.writeHead(200, { 'content-type': 'text/event-stream' });

export const stream =
  (...frames: string[]): RawAnswer =>
  (response) =>
    openStream(response).end(frames.join(''));

export const says = (...pieces: string[]) =>
  stream(...pieces.map((content) => delta({ content })), finish(), done);

export const plain =
  (status: number, body: unknown, headers = {}): RawAnswer =>
  (response) =>
    response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(typeof body === 'string' ? body : JSON.stringify(body));

/** Answers by path, and with 404 anywhere else. */
export const routes =
  (answers: Record<string, RawAnswer>): RawAnswer =>
  (response, request) =>
    (answers[request.url] ?? plain(404, { error: 'not found' }))(response, request);
