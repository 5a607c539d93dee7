/** Loads something on first use. A failure is not kept, so the next use tries again. */
export function loadedOnce<Loaded>(
  load: (signal?: AbortSignal) => Promise<Loaded>,
): (signal?: AbortSignal) => Promise<Loaded> {
  let loading: Promise<Loaded> | undefined;
  return (signal) => {
    loading ??= load(signal).catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}
