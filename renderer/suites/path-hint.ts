export const SUITE_PATH_HINT =
  "A suite's file or folder, or another tool's, such as a Home Assistant benchmark clone or BFCL data.";
