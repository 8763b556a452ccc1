"""/coin random: were these flips made up?"""
