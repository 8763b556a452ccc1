"""/coin test: is this coin fair?"""
