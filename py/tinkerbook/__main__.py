from .author.cli import app

app(prog_name="tinkerbook")
