"""Which files are the story. A name suggests, the text decides, and what is declared is believed."""
