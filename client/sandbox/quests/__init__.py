"""Contracts. The journal needs no server."""
