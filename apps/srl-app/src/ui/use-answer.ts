import { useEffect, useState } from "preact/hooks";

/** What `ask` last gave or threw. It is asked again when an input changes, and a late answer is dropped. */
export function useAnswer<Value>(
  ask: () => Promise<Value>,
  inputs: readonly unknown[],
): { value?: Value; fault?: Error } {
  const [state, setState] = useState<{ value?: Value; fault?: Error }>({});
  useEffect(() => {
    let wanted = true;
    ask().then(
      (value) => wanted && setState({ value }),
      (fault) => wanted && setState({ fault }),
    );
    return () => {
      wanted = false;
    };
  }, inputs);
  return state;
}
