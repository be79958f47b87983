import { z } from 'zod';

/**
 * A bundle is gzipped JSON lines: a header, then for each table a heading and its rows as lists, then `{"end":true}`.
 * `version` is of that layout, and `schema` counts the database migrations that its rows follow.
 */
export const BUNDLE_VERSION = 1;

export const headerSchema = z.object({
  format: z.literal('bakeoff-bundle'),
  version: z.int().min(1),
  schema: z.int().min(1),
  writtenAt: z.int(),
});

export const headingSchema = z.object({ table: z.string(), columns: z.array(z.string()).min(1) });
export const rowSchema = z.array(z.union([z.string(), z.number(), z.null(), z.object({ base64: z.string() })]));

/** Made again from the trials wherever they are missing. */
export const DERIVED_TABLES = ['signatures', 'suggestions', 'suggested'];
