import type { Entry } from '#shared/bakeoff-file';
import { canonicalJson } from '#shared/json';
import type { Server, ServerHooks } from '../serving/server.ts';

/** Contestants that differ only in what their requests say can share one load of their model. */
export function loadOf({ name, gguf, args, context, base }: Entry): string {
  return gguf ? canonicalJson([gguf, args, context, base]) : name;
}

/** Holds a lane's one resident server, from the first contestant that needs it to the last. */
export class ServerKeeper {
  private held: { load: string; server: Server; notices: string[] } | null = null;
  private hooks: ServerHooks | null = null;

  async serverFor(entry: Entry, hooks: ServerHooks, start: (hooks: ServerHooks) => Promise<Server>): Promise<Server> {
    const load = loadOf(entry);
    if (this.held?.load !== load) await this.unload();
    this.hooks = hooks;
    if (this.held) {
      hooks.log('The model is still loaded from the previous contestant, whose log has the load.');
      for (const text of this.held.notices) hooks.notice(text);
      return this.held.server;
    }
    // The server's log and notices go to whichever contestant is using it at the time.
    const notices: string[] = [];
    const server = await start({
      ...hooks,
      log: (line) => this.hooks?.log(line),
      notice: (text) => {
        if (!this.held) notices.push(text);
        this.hooks?.notice(text);
      },
    });
    this.held = { load, server, notices };
    return server;
  }

  async unload(): Promise<void> {
    const server = this.held?.server;
    this.held = null;
    await server?.stop();
  }
}
