import { resolve } from 'node:path';
import { InputError } from '#engine/errors';
import { addSource } from '#engine/store/suite-uses';
import type { HomeSource } from '#engine/suites/home/read-home';
import { writeHomeSuite } from '#engine/suites/home/write-home-suite';
import { print, printNote } from './output.ts';
import { withStore } from './with-store.ts';

interface Options {
  url?: string;
  tokenEnv?: string;
  states?: string;
  out: string;
}

export async function fromHome(options: Options): Promise<void> {
  const { file, notes } = await writeHomeSuite(sourceIn(options), resolve(options.out));
  await withStore((store) => addSource(store, file));
  print(file);
  for (const note of notes) printNote(note);
  printNote('Review it on the Suites screen, then list it under `suites` in a bakeoff file.');
}

function sourceIn({ url, tokenEnv, states }: Options): HomeSource {
  if (states) return { states: resolve(states) };
  if (!url || !tokenEnv) throw new InputError('Give --url with --token-env, or --states.');
  const token = process.env[tokenEnv];
  // What stands here by mistake is often the token itself, so it is not quoted.
  if (!token)
    throw new InputError(
      "The variable that --token-env names is not set. Export the token, and give the variable's name.",
    );
  return { url, token };
}
