"""What a channel shows of a quiz, a homework or a lab, and the timers that change it."""
