// Every command, API call and screen that reads trials, at 1,000 to 1,000,000 of them. See docs/performance.md.
import { formatCount } from '#shared/format';
import { programOrSkip } from '#test/support/programs';
import { timeCalls } from './scale/calls.ts';
import { timeCommands, timeStartUp, timeTransfers } from './scale/commands.ts';
import { type Subject, withSubjects } from './scale/data.ts';
import { type Figures, printFigures } from './scale/figures.ts';
import { timePasses } from './scale/passes.ts';
import { timeOtherScreens, timeScreens, withBrowser } from './scale/screens.ts';

if (process.platform !== 'linux' || !programOrSkip('time') || !programOrSkip('chromium')) {
  console.log('Skipped: this needs Linux with GNU time and Chromium (apt install time chromium).');
  process.exit(0);
}

const parts = (process.env.BENCH_PARTS ?? 'start,commands,calls,screens,passes,transfers').split(',');

async function timeEach(title: string, subjects: Subject[], time: (subject: Subject) => Promise<Figures>) {
  const columns = new Map<string, Figures>();
  for (const subject of subjects) columns.set(`${formatCount(subject.trials)} ${subject.shape}`, await time(subject));
  printFigures(title, columns);
}

if (parts.includes('start')) {
  printFigures('Start-up', new Map([['Time', { ...(await timeStartUp()), ...(await withBrowser(timeOtherScreens)) }]]));
}
await withSubjects(async (subjects) => {
  if (parts.includes('commands')) await timeEach('Command', subjects, (each) => timeCommands(each, 'answers'));
  if (parts.includes('calls')) await timeEach('API call', subjects, timeCalls);
  if (parts.includes('screens'))
    await withBrowser((browser) => timeEach('Screen', subjects, (each) => timeScreens(browser, each)));
  if (parts.includes('passes'))
    await timeEach('Pass over every trial', subjects, async (each) => ({
      ...(await timePasses(each)),
      ...(await timeCommands(each, 'listings')),
    }));
  if (parts.includes('transfers')) await timeEach('Transfer', subjects, timeTransfers);
});
