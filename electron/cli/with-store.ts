import { openStore, type Store } from '#engine/store/store';

export async function withStore<Result>(work: (store: Store) => Result | Promise<Result>): Promise<Result> {
  const store = openStore();
  try {
    return await work(store);
  } finally {
    store.close();
  }
}
