import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { build } from 'esbuild';

const common = { bundle: true, platform: 'node', outdir: 'dist', logLevel: 'warning', target: 'node20' };

/** A third of zod is translations of its messages, which every command would load and none uses. */
const withoutTranslations = {
  name: 'without-translations',
  setup: (bundler) => bundler.onLoad({ filter: /zod.v4.locales.index\.js$/ }, () => ({ contents: 'export {};' })),
};

rmSync('dist/chunks', { recursive: true, force: true });
await Promise.all([
  // Split by command, so that each loads only the code it runs.
  build({
    ...common,
    entryPoints: {
      cli: 'electron/cli/main.ts',
      exchange: 'electron/engine/exchange/apart-process.ts',
      'self-check': 'electron/engine/self-check/at-build.ts',
    },
    format: 'esm',
    splitting: true,
    plugins: [withoutTranslations],
    // Less to parse at each start. Names stay, for stack traces.
    minifyWhitespace: true,
    chunkNames: 'chunks/[name]-[hash]',
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  }),
  build({
    ...common,
    entryPoints: { main: 'electron/main/main.ts' },
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    external: ['electron'],
  }),
  // Renders HTML reports with the window's charts, in a thread of its own.
  build({
    ...common,
    entryPoints: { 'report-page': 'renderer/report/worker.tsx' },
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    define: { 'process.env.NODE_ENV': '"production"' },
    external: ['canvas'],
    loader: { '.css': 'text' },
    minify: true,
  }),
]);

execFileSync(process.execPath, ['dist/self-check.js'], { stdio: 'inherit' });
