// If Foundry's types failed to load, or became `any`, these would pass and so fail the check.

declare const token: TokenDocument.Implementation;

// @ts-expect-error
void game.time.set("noon");
// @ts-expect-error
void token.move({ x: "east" });
// @ts-expect-error
Hooks.on("noSuchHook", () => {});
// @ts-expect-error
game.settings.get("cairnway", "noSuchSetting");
// @ts-expect-error
void ChatMessage.create({ content: 3 });
