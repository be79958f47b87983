import { formatCount, plural } from '#shared/format';
import type { JsonObject } from '#shared/json';
import type { AgentTool } from '#shared/suite/agent';
import type { ToolResult } from '#shared/trace';
import type { Player } from '../loop.ts';
import type { Background, RunResult, Workspace } from '../sandbox/types.ts';
import { isToolCache, isWithin, workspacePath } from './paths.ts';
import { type ArgumentsOf, TOOL_PARAMETERS } from './prompt.ts';

const OUTPUT_LIMIT = 8000;
const DEFAULT_SECONDS = 30;
const MOST_SECONDS = 120;

export type Said = Omit<ToolResult, 'callId' | 'changes'>;

export const ok = (content: string): Said => ({ content, isError: false });
export const failed = (content: string): Said => ({ content, isError: true });

/** The tools that act on a workspace. File errors are thrown, as WorkspaceFileError. */
export class WorkspaceTools {
  private readonly background: Background[] = [];
  private readonly outputLimit: number;

  constructor(
    private readonly workspace: Workspace,
    private readonly player: Player,
  ) {
    this.outputLimit = player.harness?.tool_output_chars ?? OUTPUT_LIMIT;
  }

  use(tool: Exclude<AgentTool, 'ask_user' | 'delegate'>, args: JsonObject): Promise<Said> {
    switch (tool) {
      case 'read_file':
        return this.read(TOOL_PARAMETERS[tool].parse(args));
      case 'write_file':
        return this.write(TOOL_PARAMETERS[tool].parse(args));
      case 'edit_file':
        return this.edit(TOOL_PARAMETERS[tool].parse(args));
      case 'list_files':
        return this.list(TOOL_PARAMETERS[tool].parse(args));
      case 'search':
        return this.search(TOOL_PARAMETERS[tool].parse(args));
      case 'run':
        return this.run(TOOL_PARAMETERS[tool].parse(args));
      case 'run_background':
        return this.start(TOOL_PARAMETERS[tool].parse(args));
      case 'check_background':
        return this.check(TOOL_PARAMETERS[tool].parse(args));
    }
  }

  async stopBackground(): Promise<void> {
    await Promise.all(this.background.map((command) => command.stop()));
  }

  private async read({ path, from_line: from }: ArgumentsOf<'read_file'>): Promise<Said> {
    const lines = (await this.workspace.readFile(path)).split(/(?<=\n)/);
    const first = (from ?? 1) - 1;
    if (first >= lines.length) return failed(`${path} has only ${plural(lines.length, 'line')}.`);
    const rest = lines.slice(first).join('');
    if (rest.length <= this.outputLimit) return ok(rest || '(The file is empty.)');
    const whole = rest.slice(0, rest.lastIndexOf('\n', this.outputLimit) + 1);
    const last = first + Math.max(1, whole.split('\n').length - 1);
    const shown = whole || `${rest.slice(0, this.outputLimit)}\n[The rest of this line was cut.]\n`;
    return ok(
      `${shown}[Cut: this is lines ${first + 1} to ${last} of ${lines.length}. Use from_line ${last + 1} to read on.]`,
    );
  }

  private async write({ path, content }: ArgumentsOf<'write_file'>): Promise<Said> {
    await this.workspace.writeFile(path, content);
    return ok(`Wrote ${plural(Buffer.byteLength(content), 'byte')} to ${path}.`);
  }

  private async edit({ path, old_text: before, new_text: after }: ArgumentsOf<'edit_file'>): Promise<Said> {
    const parts = (await this.workspace.readFile(path)).split(before);
    if (parts.length === 1)
      return failed(
        `old_text does not occur in ${path}. Nothing was changed. Read the file and copy the text exactly.`,
      );
    if (parts.length > 2)
      return failed(
        `old_text occurs ${parts.length - 1} times in ${path}. Nothing was changed. Include more of the text around it.`,
      );
    await this.workspace.writeFile(path, parts.join(after));
    return ok(`Edited ${path}.`);
  }

  private async list({ path }: ArgumentsOf<'list_files'>): Promise<Said> {
    const folder = workspacePath(path ?? '.');
    const files = await this.workspace.snapshot();
    if (files.get(folder)?.link === null)
      return failed(`${JSON.stringify(path)} is a file, not a folder. Use read_file.`);
    // Throws for a folder that is missing or outside.
    await this.workspace.list(folder);
    const paths = [...files.keys()].filter(
      (each) =>
        isWithin(folder, each) && !isToolCache(each) && !each.slice(folder.length - 1).includes('node_modules/'),
    );
    return ok(this.cut(paths.join('\n')) || '(No files.)');
  }

  /** The pattern is the model's, so it runs in the sandbox, under a time limit. */
  private async search({ pattern, path }: ArgumentsOf<'search'>): Promise<Said> {
    const place = workspacePath(path ?? '.');
    if (/^\/|^\.\.(\/|$)/.test(place))
      return { ...failed(`${JSON.stringify(path)} is outside the workspace.`), stopped: 'blocked' };
    const command = ['grep', '-rnIHP', '--exclude-dir=.git', '-e', pattern, '--', place];
    const run = await this.workspace.run({ command, timeoutMs: DEFAULT_SECONDS * 1000, signal: this.player.signal });
    if (run.exitCode === 1) return ok('(No line matches.)');
    return run.exitCode === 0 ? ok(this.cut(run.stdout.replace(/^\.\//gm, ''))) : this.report(run);
  }

  private async run({ command, seconds }: ArgumentsOf<'run'>): Promise<Said> {
    const { signal, harness } = this.player;
    const timeoutMs = Math.min(seconds ?? DEFAULT_SECONDS, MOST_SECONDS) * 1000;
    return this.report(
      await this.workspace.run({ command, timeoutMs, signal, persistentShell: harness?.persistent_shell }),
    );
  }

  private async start({ command }: ArgumentsOf<'run_background'>): Promise<Said> {
    return ok(`Started, with id ${this.background.push(await this.workspace.start({ command }))}.`);
  }

  private async check({ id, stop }: ArgumentsOf<'check_background'>): Promise<Said> {
    const command = this.background[id - 1];
    if (!command)
      return failed(`There is no background command ${id}: ${plural(this.background.length, 'was', 'were')} started.`);
    const result = command.result();
    if (result) return this.report(result);
    if (stop) await command.stop();
    return ok(`${this.cut(command.read().output)}\n[${stop ? 'Stopped' : 'Still running'}.]`.trimStart());
  }

  private report({ output, exitCode, limit, wallMs, cpuMs, peakMemoryMiB }: RunResult): Said {
    const status = limit
      ? `Stopped at the ${limit} limit`
      : exitCode === null
        ? 'Ended by a signal'
        : `Exit status ${exitCode}`;
    return {
      content: `${this.cut(output).trimEnd()}\n[${status}.]`.trimStart(),
      isError: exitCode !== 0,
      usage: { wallMs, cpuMs, peakMemoryMiB },
    };
  }

  /** A model fills a silent gap with something plausible, so the gap says that it is one. */
  private cut(text: string): string {
    if (text.length <= this.outputLimit) return text;
    const notice = `[Cut: ${formatCount(text.length - this.outputLimit)} characters are missing here. Do not guess them; ask for less at a time.]`;
    return `${text.slice(0, this.outputLimit / 2)}\n${notice}\n${text.slice(-this.outputLimit / 2)}`.toWellFormed();
  }
}
