// The webhooks through which another program answers a run's `human_input` steps, or sends it an event.
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { z } from 'zod';
import type { App } from '../app/app.ts';
import { answerQuestion, openQuestions, sendEvent } from '../app/runs/index.ts';
import { RepriseError } from '../messages/errors/index.ts';

const answerSchema = z.object({ request_id: z.string(), value: z.string(), actor_id: z.string().nullish() });
const badBody = { error: 'Send JSON with the texts "request_id" and "value", and optionally "actor_id".' };
const eventSchema = z.object({ name: z.string().regex(/\S/), payload: z.json().default(null) });
const badEvent = { error: 'Send at most 1 MB of JSON with the text "name", and optionally a "payload".' };

/** The longest answer is 65,536 code points, and JSON spells one in at most 12 bytes. */
const largestBody = 2 ** 20;

export function answerRoutes(app: App): Hono {
  return new Hono()
    .get('/runs/:run/questions', async ({ req, json }) => json(await openQuestions(app, req.param('run'))))
    .post(
      '/runs/:run/answers',
      bodyLimit({ maxSize: largestBody, onError: ({ json }) => json(badBody, 422) }),
      async ({ req, json }) => {
        const answer = answerSchema.safeParse(await req.json().catch(() => undefined)).data;
        if (!answer) return json(badBody, 422);
        await answerQuestion(app, req.param('run'), {
          requestId: answer.request_id,
          value: answer.value,
          actorId: answer.actor_id,
          source: 'api',
        });
        return json({ accepted: true });
      },
    )
    .post(
      '/runs/:run/events',
      bodyLimit({ maxSize: largestBody, onError: ({ json }) => json(badEvent, 422) }),
      async ({ req, json }) => {
        const event = eventSchema.safeParse(await req.json().catch(() => undefined)).data;
        if (!event) return json(badEvent, 422);
        await sendEvent(app, req.param('run'), event);
        return json({ accepted: true });
      },
    )
    .onError((error, { json }) => {
      if (!(error instanceof RepriseError)) throw error;
      return json(
        { error: error.message, code: error.code },
        error.code === 'answer-wrong-length' ? 422 : 404,
      );
    });
}
