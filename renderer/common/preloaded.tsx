import { type ComponentType, type ReactNode, useEffect, useState } from 'react';

/**
 * A component in a chunk of its own, fetched as the app starts. `React.lazy` suspends even for a chunk that has
 * arrived, and React then holds the content back for 300 ms.
 */
export function preloaded<Props extends object>(load: () => Promise<ComponentType<Props>>): ComponentType<Props> {
  let arrived: { Content: ComponentType<Props> } | undefined;
  const loading = load().then((Content) => (arrived = { Content }));
  return function Preloaded(props: Props): ReactNode {
    const [loaded, setLoaded] = useState(arrived);
    useEffect(() => void loading.then(setLoaded), []);
    return loaded && <loaded.Content {...props} />;
  };
}
