"""Plugins. They import only `client.plugins.api`; docs/plugins.md describes it."""
