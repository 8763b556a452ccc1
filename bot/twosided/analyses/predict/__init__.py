"""/coin predict: should I bet on this?"""
