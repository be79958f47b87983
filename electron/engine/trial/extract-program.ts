const FENCE = /^([ \t]*)(`{3,}|~{3,})[ \t]*([\w+-]*)[^\n`]*$/;
const PYTHON = /^py(thon)?3?$/i;

interface Block {
  language: string;
  code: string;
}

/** The Python that a reply offers as its answer, or null. Replies often add a sample run, or correct a first attempt. */
export function extractProgram(reply: string): string | null {
  const blocks = fencedBlocks(reply);
  const labelled = blocks.filter(({ language }) => PYTHON.test(language));
  const candidates = (labelled.length > 0 ? labelled : blocks.filter(({ language }) => language === '')).map(
    ({ code }) => code,
  );
  const prints = (code: string): boolean => /\bprint\s*\(|\bstdout\b/.test(code);
  if (blocks.length === 0) return prints(reply) ? reply.trim().replace(/^`+(?:python )?|`{1,3}$/g, '') : null;
  const whole = candidates.findLast((code) => prints(code) && /\binput\s*\(|\bstdin\b|\bopen\s*\(\s*0/.test(code));
  return whole ?? candidates.sort((a, b) => Number(prints(b)) - Number(prints(a)) || b.length - a.length)[0] ?? null;
}

/** A block that the reply never closes runs to its end. */
function fencedBlocks(reply: string): Block[] {
  const blocks: Block[] = [];
  let open: { indent: string; fence: string; block: Block } | null = null;
  // A fence is sometimes written straight after the sentence that introduces it.
  for (const line of reply.replace(/([^\s`]) ?(```py(?:thon)?3?\r?\n)/gi, '$1\n$2').split(/\r?\n/)) {
    const [, indent = '', fence, language = ''] = FENCE.exec(line) ?? [];
    if (!open && fence) {
      open = { indent, fence, block: { language, code: '' } };
      blocks.push(open.block);
    } else if (open && fence?.startsWith(open.fence) && !language) open = null;
    else if (open) open.block.code += `${line.startsWith(open.indent) ? line.slice(open.indent.length) : line}\n`;
  }
  return blocks;
}
