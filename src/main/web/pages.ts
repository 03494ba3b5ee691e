// The built interface, as both hosts serve it.
import { getMimeType } from 'hono/utils/mime';
import { readFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { packageFile } from '../package-files.ts';

/** Whatever a model writes, the page can run no script but its own and load nothing from elsewhere. */
const contentSecurityPolicy = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

export const notFound = (): Response => new Response('Not found', { status: 404 });

export async function pageResponse(pathname: string): Promise<Response> {
  const root = packageFile('out', 'renderer');
  try {
    const path = join(root, pathname === '/' ? 'index.html' : decodeURIComponent(pathname));
    if (!path.startsWith(root + sep)) return notFound();
    return new Response(await readFile(path), {
      headers: {
        'content-type': getMimeType(path) ?? 'application/octet-stream',
        'content-security-policy': contentSecurityPolicy,
        'referrer-policy': 'no-referrer',
        'x-content-type-options': 'nosniff',
        // The build puts a hash of the content in each asset's name.
        'cache-control': pathname.startsWith('/assets/')
          ? 'private, max-age=31536000, immutable'
          : 'no-store',
      },
    });
  } catch {
    return notFound();
  }
}
