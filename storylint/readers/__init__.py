"""Finds stories and reads them into the model. Dialects and project layouts end here."""
