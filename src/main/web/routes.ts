import { Hono } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import type { App } from '../app/app.ts';
import { answerRoutes } from './answers.ts';
import { createSecret, isOwnSite, type Secret } from './gate.ts';
import { pageResponse } from './pages.ts';

const withoutToken = 'Reprise needs its token. Open the whole address that "reprise serve" printed.';

export function createRoutes(app: App, token: Secret, port: number): Hono {
  // Browsers send a cookie to every port of a host, so this one opens the static pages and nothing else.
  const pagePass = createSecret();
  const cookie = `reprise-pages-${port}`;

  return (
    new Hono()
      .use(async ({ req, text }, next) =>
        isOwnSite({ host: req.header('host'), origin: req.header('origin') }, port)
          ? next()
          : text('Reprise answers only its own pages.', 403),
      )
      .use('/api/*', async ({ req, json }, next) =>
        token.matches(/^Bearer (.+)$/i.exec(req.header('authorization') ?? '')?.[1])
          ? next()
          : json({ error: 'Send the token as "Authorization: Bearer TOKEN".' }, 401, {
              'www-authenticate': 'Bearer',
            }),
      )
      .route('/api', answerRoutes(app))
      .all('/api/*', ({ json }) => json({ error: 'There is no such route.' }, 404))
      // A browser hides why a WebSocket was refused, so the page asks here.
      .get('/rpc', ({ req, text }) =>
        token.matches(req.query('token')) ? text('Connect with a WebSocket.', 426) : text(withoutToken, 401),
      )
      .all('*', async (context) => {
        const bringsToken = token.matches(context.req.query('token'));
        if (!bringsToken && !pagePass.matches(getCookie(context, cookie)))
          return context.text(withoutToken, 401);
        context.res = await pageResponse(new URL(context.req.url).pathname);
        if (bringsToken) setCookie(context, cookie, pagePass.value, { httpOnly: true, sameSite: 'Strict' });
        return context.res;
      })
  );
}
