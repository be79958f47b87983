import type { Outcome } from '../causes.ts';

export interface Finding {
  kind:
    | 'verdict'
    | 'unranked'
    | 'different-cases'
    | 'unequal-contexts'
    | 'domain-leader'
    | 'order-changed'
    | 'weightings-disagree'
    | 'consistency'
    | 'small-domain'
    | 'saturated-domain';
  sentence: string;
  /** Selects the trials behind the sentence. */
  filter: { contestants?: string[]; domain?: string; outcome?: Outcome };
}

export function namesOf(items: readonly { name: string }[]): string[] {
  return items.map(({ name }) => name);
}
