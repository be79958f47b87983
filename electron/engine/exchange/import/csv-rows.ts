import { CsvError, parse } from 'csv-parse/sync';
import { formatCount, formatList } from '#shared/format';
import { InputError } from '../../errors.ts';
import { readText } from '../../files/read-text.ts';

const LIMIT_MIB = 100;
const LONGEST_LINE = 1_000_000;
const SEPARATORS = [',', ';', '\t', '|'];
const MOST_TITLE_LINES = 30;

interface Columns<Name extends string> {
  /** Each column's accepted headings, in lower case, the usual one first. */
  headings: Record<Name, string[]>;
  required: Name[];
}

interface Header<Name> {
  line: number;
  delimiter: string;
  cells: string[];
  places: Map<Name, number>;
  missing: Name[];
}

const tidy = (cell: string): string => cell.trim().normalize();

/** Visits each row under the header, which may follow a title and use any usual separator. An absent cell is ''. */
export function forEachCsvRow<Name extends string>(
  path: string,
  columns: Columns<Name>,
  visit: (cell: (name: Name) => string, line: number, fraction: number) => void,
): void {
  const text = readText(path, LIMIT_MIB).replace(/\r+\n?/g, '\n');
  const long = new RegExp(`^.{${LONGEST_LINE}}`, 'm').exec(text);
  if (long) {
    const line = text.slice(0, long.index).split('\n').length;
    throw new InputError(`${path}:${line}: this line is over the limit of ${formatCount(LONGEST_LINE)} characters.`);
  }
  const top = text.split('\n', MOST_TITLE_LINES);
  const header = findHeader(path, top, columns);
  const above = header.line - 1;
  const body = text.slice(top.slice(0, above).reduce((length, line) => length + line.length + 1, 0));

  let line = header.line;
  const size = Buffer.byteLength(body);
  const onRecord = (record: string[], { bytes }: { bytes: number }): null => {
    const cells = record.map(tidy);
    const isHeader = header.cells.every((heading, index) => heading === (cells[index] ?? '').toLowerCase());
    if (cells.slice(header.cells.length).some(Boolean)) {
      throw new InputError(
        `${path}:${line}: this row has more cells than the header. Put quotes around a value that holds "${header.delimiter}".`,
      );
    }
    if (!isHeader && cells.some(Boolean))
      visit((name) => cells[header.places.get(name) ?? -1] ?? '', line, bytes / size);
    line += record.join('').split('\n').length;
    return null;
  };
  try {
    parse(body, { ...optionsFor(header.delimiter), on_record: onRecord });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(
      `${path}:${line}: a quote in this row is not closed where its cell ends. Close it, and double any quote inside.`,
    );
  }
}

function optionsFor(delimiter: string): {
  delimiter: string;
  relax_column_count: true;
  relax_quotes: true;
  ltrim: boolean;
} {
  return { delimiter, relax_column_count: true, relax_quotes: true, ltrim: delimiter !== '\t' };
}

function findHeader<Name extends string>(
  path: string,
  lines: string[],
  { headings, required }: Columns<Name>,
): Header<Name> {
  const candidates = lines.flatMap((text, index) =>
    SEPARATORS.map((delimiter) => {
      const cells = cellsOf(text, delimiter).map((cell) => tidy(cell).toLowerCase());
      const places = new Map<Name, number>();
      for (const name in headings) {
        const heading = headings[name].find((each) => cells.includes(each));
        if (heading) places.set(name, cells.indexOf(heading));
      }
      return { line: index + 1, delimiter, cells, places, missing: required.filter((name) => !places.has(name)) };
    }),
  );
  const [best] = candidates.sort((x, y) => x.missing.length - y.missing.length);
  const needed = `The header must name ${formatList(required)}.`;
  if (!best || best.missing.length === required.length)
    throw new InputError(`${path}:1: there is no header row. ${needed}`);
  const at = `${path}:${best.line}`;
  if (best.missing.length > 0)
    throw new InputError(
      `${at}: there is no column ${formatList(
        best.missing.map((name) => `"${name}"`),
        'or',
      )}. ${needed}`,
    );
  for (const [name, place] of best.places) {
    if (best.cells.lastIndexOf(best.cells[place] ?? '') !== place)
      throw new InputError(`${at}: the column "${name}" appears twice. Remove one.`);
  }
  return best;
}

/** A title need not be valid CSV. */
function cellsOf(line: string, delimiter: string): string[] {
  const [cells = []] = parse(line.slice(0, 10_000), { ...optionsFor(delimiter), skip_records_with_error: true });
  return cells;
}
