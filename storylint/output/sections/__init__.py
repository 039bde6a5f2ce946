"""The sections of `storylint analyze`, one to a module. They are found by looking here."""
