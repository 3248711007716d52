"""Server patches (DDD): the dat check at login, and the records that a server sends."""
