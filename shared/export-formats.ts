/** One with no `extension` is a folder of files. The engine has a writer for each, in `export-bakeoff.ts`. */
export const EXPORT_FORMATS = {
  bundle: {
    label: 'Bundle',
    about: 'Everything, as one file that Bakeoff imports on another machine.',
    extension: 'bakeoff',
  },
  inspect: { label: 'Inspect AI', about: 'A log for each contestant and suite.', extension: null },
  atif: { label: 'ATIF', about: "A trajectory for each trial, for Harbor's tools.", extension: null },
} as const;

export type ExportFormat = keyof typeof EXPORT_FORMATS;
export const exportFormats = Object.keys(EXPORT_FORMATS) as ExportFormat[];
