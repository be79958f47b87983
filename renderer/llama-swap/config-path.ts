import { create } from 'zustand';
import { persist } from 'zustand/middleware';

/** People have one config, so every dialog starts from the last that was named. */
export const useConfigPath = create<{ path?: string }>()(persist(() => ({}), { name: 'llama-swap-config' }));
