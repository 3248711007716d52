"""The game's windows: retail layouts, each with a thin controller. `client.panels.interface` puts them together."""
