const FENCE = /^([ \t]*)(`{3,}(?!`)|~{3,}(?!~))(?=[^`]*$)[ \t]*([\w+-]*)/;
const PYTHON = /^py(thon)?3?$/i;
const NO_LANGUAGE = /^(?:code|text|txt|plain(?:text)?|main|solution|script|program)$/i;
const SESSION = /^>>> /;
const READS = /\binput\s*\(|\bstdin\b|\bopen\s*\(\s*0/;
const DEFINITION = /^(?:def|class|(?:from \S+ )?import) ([\w, ]+)/gm;

interface Block {
  language: string;
  code: string;
}

/** The Python that a reply offers as its answer, or null. Replies often add a sample run, or correct a first attempt. */
export function extractProgram(reply: string): string | null {
  const blocks = fencedBlocks(reply).filter(({ code }) => !SESSION.test(code.trimStart()));
  const prints = (code: string): boolean => /\bprint\s*\(|\bstdout\b/.test(code);
  const labelled = blocks.filter(({ language }) => PYTHON.test(language));
  const unlabelled = blocks.filter(
    ({ language, code }) => language === '' || (NO_LANGUAGE.test(language) && prints(code)),
  );
  const candidates = (labelled.length > 0 ? labelled : unlabelled).map(({ code }) => withoutMargin(code));
  if (blocks.length === 0) return prints(reply) ? unfenced(reply) : null;
  const whole = candidates.findLast((code) => prints(code) && READS.test(code));
  const program =
    whole ?? candidates.toSorted((a, b) => Number(prints(b)) - Number(prints(a)) || b.length - a.length)[0];
  return program === undefined ? null : withEarlierParts(program, candidates.slice(0, candidates.lastIndexOf(program)));
}

/** Without HTML code tags, or the sentences that introduce and explain it, which no Python statement resembles. */
function unfenced(reply: string): string {
  const start = reply.indexOf('<code>');
  return (start === -1 ? reply : (reply.slice(start + '<code>'.length).split('</code>')[0] ?? ''))
    .trim()
    .replace(/^[A-Z][\w']*[,!]? [^\n=(]*[:.]\s*\n/, '')
    .replace(/\n\n[A-Z][a-z']*[,!]? [a-z]+ [a-z]+ (?:(?!"""|''')[^=]){0,2000}[.!]$/, '')
    .replace(/^`+(?:python )?|`{1,3}$/g, '');
}

/** An indent that every line shares belongs to the reply's layout. */
function withoutMargin(code: string): string {
  const lines = code.split('\n');
  const margin = /^[ \t]*/.exec(lines.find((line) => line.trim() !== '') ?? '')?.[0] ?? '';
  const isShared = lines.every((line) => line.startsWith(margin) || line.trim() === '');
  return isShared ? lines.map((line) => line.slice(margin.length)).join('\n') : code;
}

/** A program given in steps needs the blocks that define what it uses. */
function withEarlierParts(program: string, earlier: readonly string[]): string {
  const namesIn = (code: string): string[] =>
    [...code.matchAll(DEFINITION)].flatMap(([, names = '']) => names.match(/\w+/g) ?? []);
  const [used, defined] = [new Set<string>(), new Set<string>()];
  const parts: string[] = [];
  for (const code of [program, ...earlier.toReversed()]) {
    const isNeeded = namesIn(code).some((name) => used.has(name) && !defined.has(name));
    // A block that takes input or prints by itself is an attempt of its own.
    if (parts.length > 0 && (!isNeeded || /^(?:print\s*\(|if __name__|\S.*\binput\s*\()/m.test(code))) continue;
    parts.push(code);
    for (const name of namesIn(code)) defined.add(name);
    for (const [name] of code.matchAll(/\b\w+(?=[.(])/g)) used.add(name);
  }
  return parts.reverse().join('');
}

/** A block that the reply never closes runs to its end. */
function fencedBlocks(reply: string): Block[] {
  const blocks: Block[] = [];
  let open: { indent: string; fence: string; block: Block; isInString?: boolean } | null = null;
  // A fence is sometimes written straight after the sentence that introduces it, or the last line of code.
  for (const line of reply.replace(/([^\s`]) ?(```py(?:thon)?3?\r?\n)/gi, '$1\n$2').split(/\r?\n/)) {
    const [, indent = '', fence, language = ''] = FENCE.exec(line) ?? [];
    if (!open && fence) {
      open = { indent, fence, block: { language, code: '' } };
      blocks.push(open.block);
    } else if (open?.isInString && fence && indent.length > open.indent.length) open.block.code += `${line}\n`;
    else if (open && fence?.startsWith(open.fence) && !language) open = null;
    else if (open) {
      const code = line.startsWith(open.indent) ? line.slice(open.indent.length) : line;
      const isLast = code.trimEnd().endsWith(open.fence) && code.indexOf(open.fence) === code.lastIndexOf(open.fence);
      open.block.code += `${isLast ? code.slice(0, code.indexOf(open.fence)) : code}\n`;
      if (code.split(/"""|'''/).length % 2 === 0) open.isInString = !open.isInString;
      if (isLast) open = null;
    }
  }
  return blocks;
}
