"""Short names for contents, by which caches and stored answers know when something has changed."""

import hashlib
from pathlib import Path


def short_digest(*parts: str | Path) -> str:
    """Of these texts, and of what these files hold."""
    contents = [part.read_bytes() if isinstance(part, Path) else part.encode() for part in parts]
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:12]
