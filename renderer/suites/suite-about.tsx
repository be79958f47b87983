import type { ReactNode } from 'react';
import { Kbd } from '../common/kbd.tsx';
import { LongText } from '../common/long-text.tsx';
import { Section } from '../common/page.tsx';
import { ScrollArea } from '../common/scroll-area.tsx';
import { ToolCard } from '../common/tool-card.tsx';
import type { SuiteInfo } from './suite-page.tsx';

/** What every case of a suite shares, shown until one is chosen. */
export function SuiteAbout({ suite: { description, system, tools, isReadOnly } }: { suite: SuiteInfo }): ReactNode {
  return (
    <ScrollArea className="min-w-0 flex-1 space-y-5 px-5 py-4">
      <Section title="About this suite">
        {description && <p className="verbatim">{description}</p>}
        <p className="text-muted">
          Choose a case to see its key. <Kbd>j</Kbd> and <Kbd>k</Kbd> move through the list
          {isReadOnly ? (
            ". This is another tool's suite, so it is edited in its own files."
          ) : (
            <>
              , <Kbd>e</Kbd> edits a case, and <Kbd>n</Kbd> adds one.
            </>
          )}
        </p>
      </Section>
      {system && (
        <Section title="System prompt">
          <div className="card px-3 py-2">
            <LongText text={system} first={600} />
          </div>
        </Section>
      )}
      {tools.length > 0 && (
        <Section title="Tools">
          {tools.map((tool) => (
            <ToolCard key={tool.name} tool={tool} />
          ))}
        </Section>
      )}
    </ScrollArea>
  );
}
