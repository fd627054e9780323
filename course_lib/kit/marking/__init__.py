"""`gamelab grade`: mark notebooks with our checks, and report on them."""
