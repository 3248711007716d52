"""Vendors and secure trade."""
