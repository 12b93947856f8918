// The names under which the generated types are public.

import type { Protocol } from "./schema.js";

export type Method = keyof Protocol["methods"];
export type Params<M extends Method> = Protocol["methods"][M]["params"];
export type Result<M extends Method> = Protocol["methods"][M]["result"];

/** A whole number of up to 256 bits. Beyond 2^53, give a `bigint` or its digits. */
export type Seed = number | bigint | string;

/** A method's parameters, less those that are `Given` another way. */
export type Settings<M extends Method, Given extends keyof Params<M>> = {
  [Name in keyof Params<M> as Exclude<Name, Given>]: Name extends "seed"
    ? Seed
    : Name extends "seeds"
      ? Seed[]
      : Params<M>[Name];
};

export type { Card, Diagnostic, Move, Reason, Value, View } from "./schema.js";
export type Offer = Result<"offers">[number];
export type Description = Result<"describe">;
export type Explanation = Result<"explain">;
export type Change = Result<"changes">[number];
export type LogEntry = Result<"log">[number];
