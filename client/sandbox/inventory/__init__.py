"""Moving, stacking and wielding items."""
