import { ORPCError } from '@orpc/client';
import type { ErrorData } from '../../main/app/procedure.ts';
import { messageOf, RepriseError } from '../../main/messages/errors/index.ts';
import { describe } from '../../main/messages/index.ts';
import { i18n } from '../locales/i18n.ts';
import { connection } from './transport.ts';

/** The code and parameters of an expected failure. */
export function errorData(error: unknown): ErrorData | undefined {
  if (error instanceof RepriseError) return { code: error.code, params: error.reason.params };
  return error instanceof ORPCError && error.code === 'REPRISE' ? (error.data as ErrorData) : undefined;
}

/** Anything that was thrown, as its cause and the way out, in the user's language. */
export function errorText(error: unknown): string {
  const expected = errorData(error);
  if (expected) return describe(expected, i18n.language === 'ru' ? 'ru' : 'en');
  if (connection.get() !== 'open') return `${i18n.t('connection.lost')}.`;
  if (error instanceof ORPCError && error.code === 'BAD_REQUEST') {
    const { issues = [] } = (error.data ?? {}) as { issues?: { path?: PropertyKey[]; message: string }[] };
    const details = issues.map(({ path = [], message }) => `${path.join('.')}: ${message}`).join('; ');
    return i18n.t('invalidInput', { details });
  }
  return i18n.t('unexpected', { details: messageOf(error) });
}
