"""/coin compare: do two coins differ?"""
