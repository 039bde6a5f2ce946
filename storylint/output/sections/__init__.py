"""The sections of `storylint analyze`, one to a module. Each is found by its `SECTION`, so no list names them."""
