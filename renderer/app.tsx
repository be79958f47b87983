import type { ReactNode } from 'react';
import { Link, Route, Switch } from 'wouter';
import { useConnection } from './api.ts';
import { BakeoffScreen } from './bakeoff/bakeoff-screen.tsx';
import { BakeoffsScreen } from './bakeoffs/bakeoffs-screen.tsx';
import { Boundary } from './common/boundary.tsx';
import { EmptyState } from './common/empty-state.tsx';
import { Notice } from './common/notice.tsx';
import { preloaded } from './common/preloaded.tsx';
import { DropZone } from './exchange/drop-zone.tsx';
import { CalibrateScreen } from './models/calibrate-screen.tsx';
import { ModelsScreen } from './models/models-screen.tsx';
import { NewBakeoffScreen } from './new-bakeoff/new-bakeoff-screen.tsx';
import { QualifyScreen } from './qualify/qualify-screen.tsx';
import { SettingsScreen } from './settings/settings-screen.tsx';
import { Sidebar } from './shell/sidebar.tsx';
import { SuitesScreen } from './suites/suites-screen.tsx';

const CompareScreen = preloaded(async () => (await import('./compare/compare-screen.tsx')).CompareScreen);

export function App(): ReactNode {
  const isLost = useConnection((state) => state.isLost);
  return (
    <div className="flex h-screen">
      <Sidebar />
      <main className="flex min-w-0 flex-1 flex-col">
        {isLost && (
          <Notice tone="problem" className="m-3">
            The engine is not answering. If it was restarted, open the new address that it printed.
          </Notice>
        )}
        <Boundary>
          <Switch>
            <Route path="/" component={BakeoffsScreen} />
            <Route path="/new" component={NewBakeoffScreen} />
            <Route path="/qualify" component={QualifyScreen} />
            <Route path="/bakeoffs/:id/:tab?">{({ id, tab }) => <BakeoffScreen key={id} id={id} tab={tab} />}</Route>
            <Route path="/compare">
              <CompareScreen />
            </Route>
            <Route path="/models" component={ModelsScreen} />
            <Route path="/models/calibrate/:step?">{({ step }) => <CalibrateScreen step={step} />}</Route>
            <Route path="/suites" component={SuitesScreen} />
            <Route path="/settings" component={SettingsScreen} />
            <Route>
              <EmptyState title="There is no such page">
                <Link href="/" className="link">
                  Go to the bakeoffs
                </Link>
              </EmptyState>
            </Route>
          </Switch>
        </Boundary>
      </main>
      <DropZone />
    </div>
  );
}
