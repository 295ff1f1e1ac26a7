// The shapes that a crawl's modules share.

import type { Api, Table as AnyTable } from "../../types.js";

export type State = Api["CrawlView"];
export type Table = AnyTable<State>;
export type Procedure = Api["Procedure"];
export type Counter = Api["ProcedureCounter"];
