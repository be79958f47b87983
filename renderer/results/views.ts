import type { ComponentType } from 'react';
import { crossingOf } from '#shared/crossing';
import { ImportedLogs } from '../exchange/imported-logs.tsx';
import { CleanView, Owners } from '../triage/clean-view.tsx';
import { AgentKpis, ModelAndHarness, SelfCheckNotice } from './agent-sections.tsx';
import { CaseGrid } from './case-grid.tsx';
import { ContestantNotices } from './contestant-notices.tsx';
import { Findings, Settle } from './findings.tsx';
import type { SectionProps } from './section.ts';
import { Causes, Costs, Domains, Figures, Runs, Standings } from './sections.tsx';
import { WhatIf } from './what-if.tsx';

interface View {
  key: string;
  label: string;
  sections: ComponentType<SectionProps>[];
  /** Hides the view from bakeoffs that have nothing for it. */
  when?: (props: SectionProps) => boolean;
}

/** The Results screen. The first view answers "which model, and how sure?", and detail belongs in the others. */
export const VIEWS: [View, ...View[]] = [
  {
    key: 'overview',
    label: 'Overview',
    sections: [SelfCheckNotice, Findings, ContestantNotices, Standings, ImportedLogs, CleanView, Settle, Domains],
  },
  { key: 'agents', label: 'Agents', sections: [AgentKpis], when: ({ results }) => results.kpis.length > 0 },
  {
    key: 'harness',
    label: 'Harness',
    sections: [ModelAndHarness],
    when: ({ bakeoff }) => crossingOf(bakeoff.contestants) !== null,
  },
  { key: 'runs', label: 'Consistency', sections: [Runs] },
  { key: 'cost', label: 'Cost', sections: [Costs] },
  { key: 'failures', label: 'Failures', sections: [Causes, Owners, CleanView] },
  { key: 'cases', label: 'Cases', sections: [CaseGrid] },
  { key: 'what-if', label: 'What if', sections: [WhatIf], when: ({ results }) => results.domains.length > 1 },
  { key: 'figures', label: 'Figures', sections: [Figures] },
];
