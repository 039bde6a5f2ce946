"""The commands, one to a module, each under the name `command`. They are found by looking here."""
