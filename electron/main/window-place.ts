import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, type BrowserWindow, screen } from 'electron';
import { z } from 'zod';

const placeSchema = z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int(), isMaximized: z.boolean() });
type Place = z.infer<typeof placeSchema>;

const placeFile = (): string => join(app.getPath('userData'), 'window.json');

/** Where the window was last, unless that display has gone. */
export function lastPlace(): Place | null {
  try {
    const place = placeSchema.parse(JSON.parse(readFileSync(placeFile(), 'utf8')));
    const area = screen.getDisplayMatching(place).workArea;
    const isVisible =
      place.x < area.x + area.width &&
      place.x + place.width > area.x &&
      place.y < area.y + area.height &&
      place.y + place.height > area.y;
    return isVisible ? place : null;
  } catch {
    return null;
  }
}

export function rememberPlace(window: BrowserWindow): void {
  try {
    writeFileSync(placeFile(), JSON.stringify({ ...window.getNormalBounds(), isMaximized: window.isMaximized() }));
  } catch {
    // Not worth keeping anyone from quitting.
  }
}
