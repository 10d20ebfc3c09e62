"""Unguessable addresses, and secrets that are stored only as digests."""

import hashlib
import secrets

_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
TOKEN_LENGTH = 20
DIGEST_LENGTH = 32


def new_token() -> str:
    """99 bits, with no look-alike letters and nothing that a chat app would cut off a link."""
    return "".join(secrets.choice(_ALPHABET) for _ in range(TOKEN_LENGTH))


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()[:DIGEST_LENGTH]
