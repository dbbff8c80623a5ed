export type * from "./bodies.js";
export type * from "./common.js";
export type * from "./console.js";
export type * from "./described.js";
export type * from "./network.js";
export type * from "./options.js";
export type * from "./scenery.js";
