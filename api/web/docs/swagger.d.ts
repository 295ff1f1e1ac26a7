// As much of Swagger UI, and of the OpenAPI document, as this page uses.

declare global {
  /** From the script that index.html loads first. */
  function SwaggerUIBundle(options: object): System;
}

export interface System {
  preauthorizeApiKey(scheme: string, value: string): void;
  authSelectors: { authorized(): { getIn(path: string[]): string | undefined } };
  /** `true` until something is typed. */
  layoutSelectors: { currentFilter(): string | true };
  specActions: { invalidateResolvedSubtreeCache(): void };
}

/** Swagger UI keeps its state in Immutable.js. */
export interface Listed {
  get(key: "path" | "method"): string;
  getIn(path: ["operation", string]): string | undefined;
}
export interface Operations {
  size: number;
  filter(keep: (operation: Listed) => boolean): Operations;
}
export interface Tag {
  get(key: "operations"): Operations;
  set(key: "operations", operations: Operations): Tag;
}
export interface Tags {
  size: number;
  map(change: (tag: Tag, name: string) => Tag): Tags;
  filter(keep: (tag: Tag) => boolean): Tags;
}

export interface Operation {
  tags: string[];
  description: string;
  parameters: { name: string; in: string; example?: unknown }[];
  requestBody?: { content: Record<string, { example?: unknown }> };
}
