"""The allegiance, fellowship and friends pages."""
