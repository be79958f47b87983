import type { JsonObject } from '#shared/json';
import { DEFAULT_HARBOR_AGENT, type HarborTask } from '#shared/suite/harbor';
import type { TrialLimits } from '../trial/loop.ts';
import { QUIET } from './means.ts';

export const JOB_NAME = 'job';
/** The proxy puts the real name in. A name that Harbor knew would bring that model's limits and prices with it. */
const MODEL = 'openai/contestant';
const SUMMARY_MARGIN = 8000;

/** What Harbor and a container engine need. Keys are not among them, so no task or log can get at one. */
const INHERITED =
  /^(PATH|HOME|USER|LOGNAME|LANG|TZ|TMPDIR|SSH_AUTH_SOCK|DBUS_SESSION_BUS_ADDRESS|(HTTPS?|ALL)_PROXY|(LC|XDG|SSL_CERT|DOCKER|CONTAINERS?|PODMAN|COMPOSE|BUILDKIT|BUILDX)_\w+|PYTHON\w+|SYSTEMROOT|COMSPEC|PATHEXT|TE?MP|USERPROFILE|(LOCAL)?APPDATA|PROGRAM\w+)$/i;

/** A job of one trial, written under `folder`. Harbor retries nothing unless it is told to. */
export function jobConfig(task: HarborTask, folder: string, url: string, limits: TrialLimits): JsonObject {
  const { agent = DEFAULT_HARBOR_AGENT, environment = 'docker' } = task;
  const chosen = (key: string, name: string): JsonObject => ({ [name.includes(':') ? 'import_path' : key]: name });
  return {
    job_name: JOB_NAME,
    jobs_dir: folder,
    quiet: true,
    agent_timeout_multiplier: task.time_factor,
    tasks: [{ path: task.folder }],
    environment: chosen('type', environment),
    agents: [
      {
        ...chosen('name', agent),
        model_name: MODEL,
        kwargs: agent === DEFAULT_HARBOR_AGENT ? terminusOptions(url, limits) : {},
      },
    ],
  };
}

function terminusOptions(url: string, { steps, context, outputTokens }: TrialLimits): JsonObject {
  // It summarises its history as the context fills, and takes an unknown model's to be huge.
  const room = context && { max_input_tokens: context, max_output_tokens: outputTokens };
  return {
    api_base: url,
    max_turns: steps,
    record_terminal_session: false,
    // Its own margin is more than the whole of a small context.
    proactive_summarization_threshold: Math.min(SUMMARY_MARGIN, Math.floor((context ?? Infinity) / 4)),
    model_info: room ? { ...room, input_cost_per_token: 0, output_cost_per_token: 0 } : undefined,
    // The proxy keeps the time, and a local model may think for longer than the usual limit.
    llm_call_kwargs: { timeout: 24 * 60 * 60 },
  };
}

export function harborEnvironment(url: string, token: string): NodeJS.ProcessEnv {
  const direct = [process.env.NO_PROXY ?? process.env.no_proxy, '127.0.0.1'].filter(Boolean).join(',');
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
    ...QUIET,
    NO_PROXY: direct,
    no_proxy: direct,
    NO_COLOR: '1',
    COLUMNS: '500',
    OPENAI_BASE_URL: url,
    OPENAI_API_BASE: url,
    OPENAI_API_KEY: token,
  };
}
