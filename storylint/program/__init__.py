"""The one form that every branching story is lowered to, and its interpreter."""
