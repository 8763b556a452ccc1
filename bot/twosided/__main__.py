from twosided.cli import app

app(prog_name="twosided")
