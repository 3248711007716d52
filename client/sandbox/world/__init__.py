"""The sandbox's objects, and moving among and using them."""
