// A file imports its own styles, and the build collects them.
declare module "*.css";
