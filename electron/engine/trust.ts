import type { Bakeoff } from '#shared/bakeoff';
import { InputError } from './errors.ts';

/** Call before acting on a bakeoff's commands, addresses, keys or paths, which in a bundle anyone could have written. */
export function requireTrust({ id, name, trust }: Bakeoff): void {
  if (trust !== 'unconfirmed') return;
  throw new InputError(
    `"${name}" came in a bundle, so it runs, contacts and reads nothing here until you allow it. ` +
      `Choose Review at the top of its page, or run \`bakeoff confirm ${id}\`.`,
  );
}
