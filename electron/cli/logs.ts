import { readBakeoff } from '#engine/store/bakeoffs';
import { readLog } from '#engine/store/logs';
import { print } from './output.ts';
import { refuseUnknownNames } from './trials.ts';
import { withStore } from './with-store.ts';

export function logs(id: string, options: { contestant?: string[]; tail?: number }): Promise<void> {
  return withStore((store) => {
    const bakeoff = readBakeoff(store, id);
    refuseUnknownNames(bakeoff, options);
    for (const contestant of bakeoff.contestants.filter(({ name }) => options.contestant?.includes(name) ?? true)) {
      print(`== ${contestant.name}`);
      for (const { text } of readLog(store, contestant.id, { limit: options.tail })) print(text);
    }
  });
}
