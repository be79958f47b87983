/** Aborts with `signal`, or after `limitMs`. Node 20 collects an `AbortSignal.timeout` inside `any`, which then never fires. */
export function withTimeLimit(signal: AbortSignal, limitMs: number): AbortSignal {
  const limit = new AbortController();
  setTimeout(() => limit.abort(new DOMException('The time limit passed', 'TimeoutError')), limitMs).unref();
  return AbortSignal.any([signal, limit.signal]);
}
