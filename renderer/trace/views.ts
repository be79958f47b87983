import type { ComponentType } from 'react';
import type { Contestant } from '#shared/bakeoff';
import type { Trace } from '#shared/trace';
import type { Trial } from '#shared/trial';
import { RenderedPrompt } from './live.tsx';
import { MessagesView } from './messages-view.tsx';
import { RawExchange } from './raw-exchange.tsx';
import { changesOf, StateView } from './state-view.tsx';
import { StepLog } from './step-log.tsx';
import { ToolsView } from './tools-view.tsx';

export interface ViewProps {
  trial: Trial;
  trace: Trace;
  contestant: Contestant | undefined;
  /** The index of the step under the cursor. */
  step: number;
  isUnfolded: boolean;
}

export interface View {
  key: string;
  label: string;
  Content: ComponentType<ViewProps>;
  /** Shown on its tab, unless it is 0. */
  count?: (props: ViewProps) => number;
}

/** The panels that follow the cursor. Each has the digit of its place as its key. */
export const VIEWS: [View, ...View[]] = [
  { key: 'messages', label: 'Messages', Content: MessagesView },
  { key: 'state', label: 'State', Content: StateView, count: ({ trace, step }) => changesOf(trace.steps[step]).length },
  { key: 'tools', label: 'Tools', Content: ToolsView },
  { key: 'raw', label: 'Raw', Content: RawExchange },
  { key: 'prompt', label: 'Prompt', Content: RenderedPrompt },
  { key: 'log', label: 'Log', Content: StepLog },
];
