"""Adding essays: what her files hold, whose they are, and storing them."""
