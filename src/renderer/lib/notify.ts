import { desktop } from '../api/transport.ts';
import { navigate } from './route.ts';

/** Call it when the user starts something long: a browser lets a page ask only in answer to a press. */
export function askToNotify(): void {
  if (globalThis.Notification?.permission === 'default') void Notification.requestPermission();
}

/** A system notification, unless the user is looking at the window. A click on it opens `href`. */
export function notify(title: string, { body, href }: { body?: string; href: string }): void {
  if (document.hasFocus()) return;
  desktop?.seekAttention();
  if (globalThis.Notification?.permission !== 'granted') return;
  new Notification(title, { body, tag: href }).addEventListener('click', () => {
    window.focus();
    desktop?.raise();
    navigate(href);
  });
}
