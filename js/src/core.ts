// The modules that every widget carries and that chunks may use. A chunk imports them by their own
// paths, and the build leads those imports here, so that it holds no copy.

export * from "./board";
export * from "./board/draw";
export * from "./board/geometry";
export * from "./board/input";
export * from "./board/overlay";
export * from "./board/shapes";
export * from "./dom";
export * from "./icons";
export * from "./keys";
export * from "./parts/tabs";
