"""/coin plan: how many flips would it take?"""
