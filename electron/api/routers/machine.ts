import { readMemory } from '#engine/hardware/memory';
import { readSettings, writeSettings } from '#engine/settings';
import { checkProgram, runDoctor } from '#engine/setup/doctor';
import { install } from '#engine/setup/install';
import { type ProgramName, programNameSchema, settingsSchema } from '#shared/settings';
import type { InstallProgress } from '#shared/setup';
import type { JobKey } from '../jobs.ts';
import { procedure, router } from '../trpc.ts';

const installJob = (program: ProgramName): JobKey<InstallProgress> => ({ name: `install ${program}` });

export const machineRouter = router({
  memory: procedure.query(() => readMemory()),
  doctor: procedure.query(() => runDoctor()),
  program: procedure.input(programNameSchema).query(({ input }) => checkProgram(input)),

  settings: procedure.query(() => readSettings()),
  saveSettings: procedure.input(settingsSchema).mutation(({ input }) => writeSettings(input)),

  install: procedure
    .input(programNameSchema)
    .mutation(({ ctx, input }) =>
      ctx.jobs.start(installJob(input), (signal, onProgress) => install(input, { signal, onProgress })),
    ),
  installStatus: procedure.input(programNameSchema).query(({ ctx, input }) => ctx.jobs.status(installJob(input))),
  cancelInstall: procedure.input(programNameSchema).mutation(({ ctx, input }) => ctx.jobs.cancel(installJob(input))),
});
