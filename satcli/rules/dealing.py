"""Seeds that a far player cannot foresee, and that the dealer cannot choose."""

from hashlib import sha256


def commitment_to(key: str) -> str:
    return sha256(key.encode()).hexdigest()


def dealt_seed(key: str, call: str) -> str:
    return sha256(f"{key}:{call}".encode()).hexdigest()[:16]
