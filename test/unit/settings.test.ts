import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { InputError } from '#engine/errors';
import { findProgram, markInstalled } from '#engine/programs';
import { readSettings, writeSettings } from '#engine/settings';
import { scratchFolder } from '#test/support/folders';
import { setEnv } from '#test/support/nvidia-smi';

function useHome(files: Record<string, string> = {}) {
  const home = scratchFolder(files);
  setEnv('BAKEOFF_HOME', home);
  return home;
}

it('starts from defaults and reads back what it wrote', () => {
  const home = useHome();
  expect(readSettings()).toEqual({ programs: {}, modelFolders: [] });
  writeSettings({ ...readSettings(), modelFolders: ['~/models'] });
  expect(readSettings().modelFolders).toEqual(['~/models']);
  expect(readdirSync(home)).toEqual(['settings.json']);
});

it('reads a file saved with a BOM and CRLF', () => {
  useHome({ 'settings.json': '\uFEFF{\r\n"modelFolders": ["D:\\\\models"]\r\n}\r\n' });
  expect(readSettings().modelFolders).toEqual(['D:\\models']);
});

it.each([
  ['{"modelFolder": []}', 'modelFolder'],
  ['{"programs": {"llama_server": "x"}}', 'llama_server'],
  ['{"programs": ', 'JSON'],
])('names the file and the cause for %s', (text, cause) => {
  useHome({ 'settings.json': text });
  expect(readSettings).toThrow(InputError);
  expect(readSettings).toThrow(new RegExp(`settings\\.json: .*${cause}`));
});

it('finds a program in settings, then among those installed, then on PATH', () => {
  const home = useHome({ 'path/llama-swap': '', 'programs/v1/llama-swap': '', 'own/llama-swap': '' });
  setEnv('PATH', join(home, 'path'));
  expect(findProgram('llama-server')).toBeNull();
  expect(findProgram('llama-swap')).toBe(join(home, 'path/llama-swap'));
  markInstalled('llama-swap', join(home, 'programs/v1/llama-swap'));
  expect(findProgram('llama-swap')).toBe(join(home, 'programs/v1/llama-swap'));
  writeSettings({ ...readSettings(), programs: { 'llama-swap': 'own/llama-swap' } });
  expect(findProgram('llama-swap')).toBe(join(home, 'own/llama-swap'));

  rmSync(join(home, 'own'), { recursive: true });
  expect(() => findProgram('llama-swap')).toThrow('programs.llama-swap is own/llama-swap, which is not a program');
});
