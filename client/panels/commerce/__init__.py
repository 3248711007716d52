"""The vendor and secure trade windows."""
