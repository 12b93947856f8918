"""Back ends take IR and give something that runs. They know no rule of the language."""
