import { RepriseError } from '../messages/errors/index.ts';

/** The `code` of an error from SQLite or the file system, else the empty text. */
export function systemCode(error: unknown): string {
  if (!(error instanceof Error) || error instanceof RepriseError) return '';
  return 'code' in error && typeof error.code === 'string' ? error.code : systemCode(error.cause);
}

/** A failure of the database that the user can do something about, in words. Anything else comes back as it is. */
export function explainStorageFailure(error: unknown, home: string): unknown {
  if (systemCode(error) === 'ENOSPC') return new RepriseError('library-disk-full', { home });
  const [, kind] = /^SQLITE_([A-Z]+)/.exec(systemCode(error)) ?? [];
  switch (kind) {
    case 'FULL':
      return new RepriseError('library-disk-full', { home });
    case 'IOERR':
      return new RepriseError('library-disk-failed', { home });
    case 'READONLY':
    case 'CANTOPEN':
    case 'PERM':
      return new RepriseError('library-not-writable', { home });
    case 'CORRUPT':
    case 'NOTADB':
      return new RepriseError('library-damaged', { home });
    case 'BUSY':
      return new RepriseError('library-busy', { home });
    default:
      return error;
  }
}
