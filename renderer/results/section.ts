import type { Bakeoff } from '#shared/bakeoff';
import type { Results } from '#shared/results/results';

/** What each section of the Results screen is given. One with nothing to say renders nothing. */
export interface SectionProps {
  bakeoff: Bakeoff;
  results: Results;
}
