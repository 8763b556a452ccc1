"""The processes that do all the heavy work, and the event loop's door to them."""
