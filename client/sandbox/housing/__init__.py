"""The cottage that is for sale: buying and keeping it, and who may use it."""
