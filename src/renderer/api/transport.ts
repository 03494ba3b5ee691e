// The one file that knows how the page reaches the app: a MessagePort under Electron, a WebSocket in a browser.
import { DynamicLink, type ClientLink } from '@orpc/client';
import { RPCLink as PortLink } from '@orpc/client/message-port';
import { RPCLink as SocketLink } from '@orpc/client/websocket';
import { atom } from 'nanostores';
import type { DesktopBridge } from '../../preload/bridge.ts';

type Link = ClientLink<Record<never, never>>;

/** Undefined in a browser. */
export const desktop = (window as { reprise?: DesktopBridge }).reprise;

/** `refused` is final: the server is there, but the token is not its own. */
export const connection = atom<'connecting' | 'open' | 'lost' | 'refused'>('connecting');

function connectByPort(): Link {
  const { port1, port2 } = new MessageChannel();
  window.postMessage('reprise:connect', '*', [port2]);
  port1.start();
  connection.set('open');
  return new PortLink({ port: port1 });
}

/** Moves the token out of the address, where bookmarks and screenshots would keep it. */
function takeToken(): string {
  const given = new URLSearchParams(location.search).get('token');
  if (given !== null) {
    sessionStorage.setItem('token', given);
    history.replaceState(null, '', location.pathname + location.hash);
  }
  return sessionStorage.getItem('token') ?? '';
}

function connectBySocket(): Link {
  const address = `//${location.host}/rpc?token=${encodeURIComponent(takeToken())}`;
  let current: Link;

  function open(): void {
    const websocket = new WebSocket(`ws:${address}`);
    current = new SocketLink({ websocket });
    websocket.addEventListener('open', () => connection.set('open'));
    websocket.addEventListener('close', () => void recover());
  }

  // A browser never says why a socket failed, but a plain request to the same address does.
  async function recover(): Promise<void> {
    connection.set('lost');
    const response = await fetch(address, { credentials: 'omit' }).catch(() => undefined);
    if (response?.status === 401 || response?.status === 403) connection.set('refused');
    else setTimeout(open, 1000);
  }

  open();
  return new DynamicLink(() => current);
}

export const link = desktop ? connectByPort() : connectBySocket();
