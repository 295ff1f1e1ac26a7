"""Whose rights a request has: those of its token's holder, or of the member that a GM's token acts as."""

from api.service.errors import Unauthorized
from api.service.repository.cache import CachedCampaign
from api.store.tokens import MemberKey
from domain.errors import Forbidden
from domain.people import Actor, Agent

# Some chats let people choose their ids, so one must never be taken for a token's.
_BY_CHAT_ID = "chat:"


async def actor_of(cached: CachedCampaign, token_hash: str, acting_as: str | None = None) -> Actor:
    holder = await cached.member(MemberKey("secret_hash", token_hash))
    if holder is None:
        raise Unauthorized
    if acting_as is None:
        return holder.as_actor()
    if not holder.is_gm:
        raise Forbidden(f"Only a GM's token may act as someone else, and yours is a {holder.role}'s.")
    if acting_as.startswith(_BY_CHAT_ID):
        member = await cached.member(MemberKey("chat_id", acting_as.removeprefix(_BY_CHAT_ID)))
        unknown = "Nobody in this campaign has that chat id; ask the GM to enter it."
    else:
        member = await cached.member(MemberKey("token_id", acting_as))
        unknown = f"There is no such token to act as. Give a token's id, or {_BY_CHAT_ID} and a chat id."
    if member is None:
        raise Forbidden(unknown)
    return member.as_actor(Agent(holder.id, holder.name))
