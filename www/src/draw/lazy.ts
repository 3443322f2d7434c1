// Code that is left out of the first download, and fetched when a panel first needs it.

/** Makes a function that gives the module once it has arrived. Until then it gives nothing, and calls `redraw` later. */
export function lazily<Module>(load: () => Promise<Module>): (redraw: () => void) => Module | undefined {
  let module: Module | undefined;
  return (redraw) => {
    // After a failed download, the next drawing tries again.
    if (!module)
      load().then(
        (loaded) => {
          module = loaded;
          redraw();
        },
        () => {},
      );
    return module;
  };
}
