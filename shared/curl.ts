import type { Entry } from './bakeoff-file.ts';
import { shellWord } from './shell.ts';
import { requestAt, requestBody, type Trace } from './trace.ts';

/** A server that Bakeoff started has gone with its port, so llama-server's default stands in. */
const USUAL_ADDRESS = 'http://127.0.0.1:8080/v1';

/** A step's request as a POSIX shell command. It names the variable that holds the key, never the key. */
export function curlCommand(trace: Trace, step: number, entry: Entry | null | undefined): string {
  const url = `${entry?.url ?? USUAL_ADDRESS}/chat/completions`;
  const variable = entry?.api_key_env && (/^\w+$/.test(entry.api_key_env) ? entry.api_key_env : 'API_KEY');
  const key = variable ? ` -H "Authorization: Bearer $${variable}"` : '';
  // A quoted here-document expands nothing and has no limit on its length. One line of JSON cannot end it early.
  return [
    `curl -sSNg ${shellWord(url)} -H 'Content-Type: application/json'${key} --data-binary @- <<'REQUEST'`,
    JSON.stringify(requestBody(requestAt(trace, step))),
    'REQUEST',
  ].join('\n');
}
