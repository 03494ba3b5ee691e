import { Hono } from 'hono';
import type { App } from '../app/app.ts';

export function answerRoutes(_app: App): Hono {
  return new Hono();
}
