import secrets


def new_id() -> str:
    """Random, so that an id is never reused, not even after erasing or in a colleague's workspace."""
    return secrets.token_hex(8)
