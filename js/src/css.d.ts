// A file imports its own styles, and the build collects them.
declare module "*.css";

/** For a module in `standalone/`, the build sets these: its name, and all the styles it imports. */
declare const PART: string;
declare const STYLES: string;
