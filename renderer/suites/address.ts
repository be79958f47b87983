export function suiteHref(source: string, params: Record<string, string> = {}): string {
  return `/suites?${new URLSearchParams({ suite: source, ...params }).toString()}`;
}
