const NOT_FOUND =
  /(?:^|: )([\w.+-]+): (?:command )?not found$|^(?:timeout|env|xargs): (?:failed to run command )?[‘']?([\w.+-]+)[’']?: No such file/gm;
/** Any other module may be one that the model was asked to write. */
const NO_PYTHON_TOOL =
  /python[\d.]*: No module named (pytest|mypy|ruff|flake8|pylint|black|isort|coverage|nose2|tox|pip)$/m;
const BEFORE_A_PROGRAM = /^(?:\w+=.*|-.*|\d+[sm]?|[!{]|if|then|else|do|while|exec|env|time|timeout|xargs)$/;

/**
 * A program that a check's `output` shows to be missing, if the check or one of its hidden `scripts` runs it. One that
 * the model's own script lacks is the model's affair.
 */
export function missingProgramOf(command: string, scripts: Record<string, string>, output: string): string | null {
  const called = Object.entries(scripts).filter(([path]) => command.includes(path));
  const ours = [command, ...called.map(([, script]) => script)].join('\n');
  const tool = NO_PYTHON_TOOL.exec(output)?.[1];
  if (tool && ours.includes(`-m ${tool}`)) return tool;
  const programs = ours
    .split(/[\n;&|()`]/)
    .flatMap((part) => part.split(/\s+/).find((word) => word !== '' && !BEFORE_A_PROGRAM.test(word)) ?? []);
  const missing = [...output.matchAll(NOT_FOUND)].map(([, byShell, byWrapper]) => byShell ?? byWrapper);
  return programs.find((program) => missing.includes(program)) ?? null;
}
