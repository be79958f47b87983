import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

// Any port, since an SSH tunnel may arrive on another.
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

export const SECURITY_HEADERS = {
  'content-security-policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; font-src 'self'; " +
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

export interface Refusal {
  status: 401 | 403;
  message: string;
}

/** Cookies ignore ports, so each engine's has a name of its own. */
export function cookieName(port: number): string {
  return `bakeoff-${port}`;
}

/** Any web page can send requests to loopback, and any local user can. Only the holder of this launch's token gets in. */
export function refusalOf({ headers }: IncomingMessage, url: URL, token: string, port: number): Refusal | null {
  if (!LOOPBACK_HOST.test(headers.host ?? '')) return { status: 403, message: 'Bakeoff answers only on loopback.' };
  const isForeign =
    (headers.origin !== undefined && headers.origin !== `http://${headers.host}`) ||
    (url.pathname.startsWith('/api/') && String(headers['sec-fetch-site']).endsWith('-site'));
  if (isForeign) return { status: 403, message: 'Bakeoff does not answer other sites.' };
  const offered = [
    url.searchParams.get('token'),
    headers.authorization?.replace(/^Bearer /, ''),
    new RegExp(`(?:^|; )${cookieName(port)}=([\\w-]+)`).exec(headers.cookie ?? '')?.[1],
  ];
  const expected = Buffer.from(token);
  const isKnown = offered
    .map((each) => Buffer.from(each ?? ''))
    .some((each) => each.length === expected.length && timingSafeEqual(each, expected));
  return isKnown ? null : { status: 401, message: 'Open the address that Bakeoff printed, with its token.' };
}
