"""Figure descriptions turned into PNG bytes: one theme, one drawing layer."""
