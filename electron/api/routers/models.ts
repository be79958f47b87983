import { readMemory } from '#engine/hardware/memory';
import { modelFolders } from '#engine/models/model-folders';
import { modelBudgetMiB, scanModels } from '#engine/models/scan-models';
import { procedure, router } from '../trpc.ts';

export const modelsRouter = router({
  list: procedure.query(async () => scanModels(modelFolders(), modelBudgetMiB(await readMemory()))),
});
