"""Tokens, and making the same secret again for a repeated request without having stored it."""

import hashlib
import re
import secrets

from api.store.receipts import Receipt

# A token names its campaign, so that looking it up needs no index across campaigns.
_TOKEN = re.compile(r"cw_([0-9a-f]{20})_[0-9a-f]{40}")


def campaign_of(token: str) -> str | None:
    match = _TOKEN.fullmatch(token)
    return match[1] if match else None


def digest(secret: str) -> str:
    """Minted secrets are 160 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(secret.encode()).hexdigest()


class Idempotency:
    """What one request makes. With an idempotency key, a repeat has the same receipt, ids and tokens.

    They are keyed by the caller's token, which is stored nowhere, so the database alone cannot remake them.
    """

    __slots__ = ("_seed", "receipt")

    def __init__(self, token: str = "", key: bytes | None = None, request: bytes = b"") -> None:
        self._seed = b"" if key is None else _keyed(token.encode(), key)
        self.receipt = None if key is None else Receipt(_short_hash(self._seed), _short_hash(request))

    def id(self, purpose: str) -> str:
        return self.secret(purpose)[:20]

    def token(self, campaign: str) -> str:
        return f"cw_{campaign}_{self.secret('token secret')[:40]}"

    def secret(self, purpose: str) -> str:
        self._seed = self._seed or secrets.token_bytes(32)
        return _keyed(self._seed, purpose.encode()).hex()


def _keyed(secret: bytes, message: bytes) -> bytes:
    """BLAKE2's own keyed mode, which takes a key of at most 64 bytes."""
    return hashlib.blake2b(message, key=hashlib.blake2b(secret).digest(), digest_size=32).digest()


def _short_hash(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=16).hexdigest()
