"""Noticing when layouts change: snapshots, their differences, and golden folders."""
