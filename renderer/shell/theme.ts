import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export const themes = ['system', 'light', 'dark'] as const;

export const useTheme = create(persist(() => ({ theme: 'system' }), { name: 'theme' }));

export function followTheme(): void {
  const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
  const apply = (): void => {
    const { theme } = useTheme.getState();
    document.documentElement.dataset.theme =
      theme === 'dark' || (theme === 'system' && systemIsDark.matches) ? 'dark' : 'light';
  };
  apply();
  systemIsDark.addEventListener('change', apply);
  useTheme.subscribe(apply);
}
