export default {
  test: { setupFiles: "tests/setup.ts", mockReset: true, unstubGlobals: true },
};
